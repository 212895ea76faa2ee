"""The verbs that the referee calls: declaring, answering dice, joining and leaving."""

"""The verbs that the referee calls: declaring, dealing cards, joining and leaving."""

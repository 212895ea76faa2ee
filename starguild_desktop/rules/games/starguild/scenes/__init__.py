"""How fights, chases and tasks go on from round to round, and how people recover."""

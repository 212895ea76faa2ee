"""What stays in view in a scene: lanes, dice, the ending, a person's card and the notes."""

"""What the players may know of a scene and of the log."""

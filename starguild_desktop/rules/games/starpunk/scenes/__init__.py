"""What can happen on the track: moving, shooting, repairs and harm."""

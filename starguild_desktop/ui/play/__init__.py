"""Running a scene, in any game."""

"""The player screen, and how it draws a scene or a handout."""

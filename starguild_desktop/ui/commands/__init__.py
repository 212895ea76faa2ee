"""The one registry of commands: what they are, their keys, and the actions that the window shows."""

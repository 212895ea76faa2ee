"""Keeping characters and NPCs, in any game."""

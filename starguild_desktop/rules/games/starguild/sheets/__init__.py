"""Starguild's people and scenes laid out for the screen, the printer and the players."""

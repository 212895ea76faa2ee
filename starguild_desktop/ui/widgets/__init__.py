"""Widgets that any game’s pages can use."""

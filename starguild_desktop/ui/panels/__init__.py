"""Panels that open over, or beside, any game’s pages."""

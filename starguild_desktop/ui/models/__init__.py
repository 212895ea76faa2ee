"""Item models that any game’s pages can use."""

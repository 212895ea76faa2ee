"""Each game’s pages."""

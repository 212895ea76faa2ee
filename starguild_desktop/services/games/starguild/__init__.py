"""Starguild’s documents, content and play, bound to a workspace."""

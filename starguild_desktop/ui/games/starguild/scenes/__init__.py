"""Starguild's Combat, Chase and Tasks pages."""

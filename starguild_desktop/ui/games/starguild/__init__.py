"""Starguild’s pages."""

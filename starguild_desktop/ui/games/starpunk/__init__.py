"""Starpunk’s pages."""

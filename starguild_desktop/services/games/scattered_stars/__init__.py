"""Scattered Stars in the library."""

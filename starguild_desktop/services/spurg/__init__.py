"""SPURG in the library."""

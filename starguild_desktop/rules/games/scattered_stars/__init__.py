"""The rules of Scattered Stars."""

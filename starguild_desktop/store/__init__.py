"""The SQLite library. It stores text and knows no game."""

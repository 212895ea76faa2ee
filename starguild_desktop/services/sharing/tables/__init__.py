"""Spreadsheets and workbooks of NPCs."""

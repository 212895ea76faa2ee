"""Boxes and forms that take typed text and numbers, and lose none of it."""

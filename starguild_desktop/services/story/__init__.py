"""The campaign's memory, as the Story page and the command line use it."""

LAST_TIME = "last time"
"""As the subject of the Story page."""

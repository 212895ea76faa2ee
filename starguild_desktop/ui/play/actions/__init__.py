"""The form that draws any action."""

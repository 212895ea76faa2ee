"""Lists, and the delegates that draw and edit their rows."""

"""The Help menu: the manual, the keys and the credits."""

"""The pages of any game whose rules are built on `rules.play`."""

"""What play is made of in every game: the table, its scenes, the roll that waits and what players see."""

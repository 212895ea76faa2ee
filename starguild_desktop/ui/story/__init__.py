"""The Story page: the running order, the cast and the notebook, the same in every game."""

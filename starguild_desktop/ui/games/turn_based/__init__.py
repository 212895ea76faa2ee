"""The pages that SPURG and Scattered Stars share, over `rules.games.turn_based`."""

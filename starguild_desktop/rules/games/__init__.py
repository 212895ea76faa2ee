"""Each game’s own rules. `turn_based` is what SPURG and Scattered Stars share."""

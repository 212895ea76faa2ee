"""Working through an action's dice, one at a time."""

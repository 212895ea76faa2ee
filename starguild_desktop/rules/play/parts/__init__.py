"""The parts that a game supplies to its `Ruleset`."""

"""Making, editing and advancing Starguild's people."""

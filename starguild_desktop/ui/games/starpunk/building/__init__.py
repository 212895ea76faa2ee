"""Making, editing and advancing Starpunk's people and craft."""

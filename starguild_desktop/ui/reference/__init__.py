"""The Odds and Rules pages."""

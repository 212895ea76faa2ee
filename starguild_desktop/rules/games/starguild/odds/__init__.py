"""Exact odds, and the forecast."""

"""Forecasts of fights, and what the command line says of foes."""

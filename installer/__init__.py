"""Building the standalone packages. `python3 dev.py package` runs this."""

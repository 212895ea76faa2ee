"""The rules of SPURG."""

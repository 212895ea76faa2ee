"""The pages of SPURG."""

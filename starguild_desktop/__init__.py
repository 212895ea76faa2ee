"""An offline table companion for Starguild."""

__version__ = "0.2.0"

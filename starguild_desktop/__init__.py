"""An offline table companion for Starguild."""

__version__ = "0.1.0"

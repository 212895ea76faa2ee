"""The party: everyone at a glance, gear and purses."""

"""Starpunk's people, craft and packs."""

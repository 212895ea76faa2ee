"""Starguild's characters, NPCs and packs, and the numbers that follow from them."""

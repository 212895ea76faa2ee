"""Starpunk's Combat and Chase pages."""

"""Starpunk’s rules: chases, dogfights and capital ships. An unofficial fan aid."""

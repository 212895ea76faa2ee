"""Exact odds outside any scene: the lab, match-ups and the players' questions."""

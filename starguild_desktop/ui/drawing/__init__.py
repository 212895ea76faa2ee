"""Widgets that show the rules' own values: sheets, rosters, odds, portraits and prose."""

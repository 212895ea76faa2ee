"""The window around the pages: its menus, finder, help and timers."""

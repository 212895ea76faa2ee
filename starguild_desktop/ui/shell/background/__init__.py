"""What the window does unasked: backups, building pages, collecting garbage and reporting faults."""

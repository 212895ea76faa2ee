"""What the app takes from the machine: folders, files, randomness and slices of time."""

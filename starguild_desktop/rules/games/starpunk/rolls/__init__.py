"""Working through the rolls that are due."""

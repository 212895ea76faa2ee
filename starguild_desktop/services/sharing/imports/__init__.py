"""Planning an import, and carrying it out."""

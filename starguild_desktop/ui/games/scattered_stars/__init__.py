"""The pages of Scattered Stars."""

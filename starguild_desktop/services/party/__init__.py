"""The party: making characters, their gear, the table of everyone, and the lessons of the wizard."""

"""The installer and the zip."""

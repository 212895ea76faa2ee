"""The forecast, on a library's page and in a scene."""

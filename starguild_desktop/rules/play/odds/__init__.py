"""What every game's forecasts and questions about chances share."""

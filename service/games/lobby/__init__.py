"""Making a game and filling its seats."""

"""The home page, and making a game."""

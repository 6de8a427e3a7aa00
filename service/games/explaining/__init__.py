"""What a player is told when they ask. All that is said of the position comes from their own view."""

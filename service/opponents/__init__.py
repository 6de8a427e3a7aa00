"""Finding people to play with: seeks and leagues."""

"""What concerns a whole person, across their games: their commands, settings, data and deletion."""

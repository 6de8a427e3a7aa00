"""What concerns a whole person, across their games: preferences, days away, their data, and leaving for good."""

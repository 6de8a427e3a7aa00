"""What a game consists of: cards, seats, the agenda, chance and events."""

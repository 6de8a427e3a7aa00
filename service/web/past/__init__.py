"""A game's past: move by move, its whole log, its record, and a rematch."""

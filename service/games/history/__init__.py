"""A game's past: its log, its record, and going back."""

"""The table: one game, to play by pointing or to watch."""

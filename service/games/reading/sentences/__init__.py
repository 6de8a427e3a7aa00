"""From tagged words to what is requested, asked or only said."""

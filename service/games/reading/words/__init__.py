"""From typed text to tagged words."""

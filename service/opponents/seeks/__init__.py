"""Asking for a game with strangers, and being seated."""

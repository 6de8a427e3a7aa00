"""Moderation over the API: the acts and lists under /admin, and the players' reports and blocks."""

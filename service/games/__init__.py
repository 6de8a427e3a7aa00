"""Games: the lobby, the one path that every move takes, the log, and bot seats."""

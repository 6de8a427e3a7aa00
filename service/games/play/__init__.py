"""The path of a command, and all that follows a change to a game."""

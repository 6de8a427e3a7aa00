"""Starting a game, applying moves, listing legal ones, and showing or saving the result."""

"""Looking back: a game move by move, its whole log, and the figures of one that is over."""

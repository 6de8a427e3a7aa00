"""Groups of moves that a host of the game treats alike, by their types."""

ANSWERS_TO_OFFERS = frozenset({"accept", "decline", "withdraw"})

# These mean the same whenever they arrive, so they may answer a mail whose decision has closed.
TIMELESS = ANSWERS_TO_OFFERS | {"resign"}

# These answer one moment of the game, so no standing order can plan them.
UNPLANNABLE = TIMELESS | {"roll", "end", "offer", "discard", "gold"}

# These build, buy and play nothing.
IDLE = ANSWERS_TO_OFFERS | {"end", "trade", "move"}

"""Families of cues. The languages' files give the words of each."""

from service.games.reading.words.tagging import COURTEOUS

# Words that change nothing in what is meant.
COURTESY = (*COURTEOUS, "writer")
SMALL = (
    "plain",
    "the",
    "article",
    "i",
    "me",
    "my",
    "would",
    "now",
    "only",
    "also",
    "this",
    "forme",
    "firstly",
    *COURTESY,
)

# What a place is described by.
LANDMARKS = ("place", "number", "resource", "terrain", "gold", "coast", "inland", "harbour", "island", "direction")
PREPOSITIONS = ("at", "to", "from", "toward", "between", "for", "of")

# The thing or deed that says which command is meant.
HEADS = (
    *("command", "development", "robber", "steal", "word", "upgrade", "piece", "deck", "card", "roll", "end", "done"),
    *("discard", "trade", "bank", "ratio", "offer", "withdraw"),
)
ANSWERS = ("yes", "ok", "no", "accept", "decline", "join", "refuse")
VERBS = (
    *("build", "make", "buy", "upgrade", "move", "play", "steal", "discard", "keep", "trade", "offer"),
    *("give", "get", "need", "outgoing", "incoming", "choose", "show"),
)
# A clause that holds one of these is about the game.
GAME = (*HEADS, *(kind for kind in LANDMARKS if kind not in ("number", "direction")), "letter")

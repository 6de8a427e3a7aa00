"""Filling in what a clause leaves to an earlier one: `My ship is of no use there. Move it.`"""

from collections.abc import Sequence

from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import LANDMARKS, PREPOSITIONS, VERBS
from service.games.reading.words.tokens import Token, Words

REACH = 5  # how many clauses back a pronoun may point
_DEEDS = ("build", "move", "make", "upgrade", "buy", "play")
_THINGS = ("piece", "deck", "development")


def with_antecedent(clause: Clause, earlier: Sequence[Clause]) -> Words:
    """`earlier` are the clauses just before it that asked for nothing."""
    words = clause.words
    if clause.mood is not Mood.LIVE or not earlier or words.unknown > 1:
        return words
    if len(earlier[-1].words) == 1 and earlier[-1].words.has("beforehand", "firstly"):
        return Words([*words, *earlier[-1].words])
    is_complete = words.has(*_THINGS, "card", "robber", "word", "resource", "place", "end", "done", "command")
    if words.has(*_DEEDS) and words.has("pronoun", "number", "existing") and not is_complete:
        return _with_thing(words, earlier)
    if words.has("bank") and len(words.having("number")) > len(words.having("resource")):
        return _with_resource(words, earlier)
    opening = earlier[-1]
    is_bare_verb = opening.mood is Mood.LIVE and not opening.words.unknown and opening.words.has(*VERBS)
    if (
        is_bare_verb
        and clause.joint in ("pause", "then", "")
        and not words.has(*VERBS)
        and words.has("resource", *_THINGS)
    ):
        return Words([*opening.words.having(*VERBS), *words])  # "wanted: two bricks"
    return words


def _with_thing(words: Words, earlier: Sequence[Clause]) -> Words:
    named = [clause.words for clause in earlier if clause.words.has(*_THINGS) and not clause.words.has("your", "seat")]
    kinds = {kind for each in named for thing in _THINGS for kind in each.values(thing)}
    if not named or (len(kinds) > 1 and kinds != {"settlement", "city"}):
        return words
    borrowed: list[Token] = []
    for each in named:
        start = next(at for at, token in enumerate(each) if token.has(*_THINGS, *LANDMARKS))
        borrowed += Words(each[start:]).having(*_THINGS, *LANDMARKS, *PREPOSITIONS)
    return Words([*words.without("number", "same", *PREPOSITIONS), *borrowed])


def _with_resource(words: Words, earlier: Sequence[Clause]) -> Words:
    """`I have so much wool. Four of them go to the bank.`"""
    named = Words(token for clause in earlier for token in clause.words.having("resource"))
    if len(named.values("resource")) != 1:
        return words
    at = next(at for at, token in enumerate(words) if token.has("number")) + 1
    return words if Words(words[at : at + 1]).has("resource") else Words([*words[:at], named[0], *words[at:]])

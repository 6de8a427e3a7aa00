"""Requests that the rest of their reply puts in doubt."""

from service.games.reading.sentences.clauses import Mood
from service.games.reading.sentences.cues import GAME, LANDMARKS, SMALL
from service.games.reading.sentences.grouping import Grouping
from service.games.reading.sentences.requests import MOVES, Request, ends_the_turn


def doubt_conflicts(requests: list[Request], grouping: Grouping) -> None:
    has_letter = any(request.act == "pick" for request in requests)
    for request in requests:
        if has_letter and request.act in MOVES and request.act != "end":
            request.doubt(may_be_talk=True)
        if request.act in ("build", "buy", "end", "roll", "play") and _goes_on_from_talk(request):
            request.doubt(may_be_talk=True)
        if (
            request.act == "pick"
            and request.words.unknown
            and request.words.has(*LANDMARKS)
            and request.words.has(*GAME[:-1])
        ):
            request.doubt()
        if request.act == "answer" and _is_taken_back(request):
            request.doubt()
    for idle, place in zip(grouping.idle, grouping.places, strict=True):
        words = idle.words
        if place and idle.clauses[0].joint == "or" and grouping.requests[place - 1].sentences[-1] is idle.sentences[0]:
            grouping.requests[place - 1].doubt()
        is_bare = not words.without(*SMALL, "not", "yet", "maybe", "later", "make")
        if (
            place
            and is_bare
            and not words.unknown
            and idle.act != "end"
            and words.has("not", "maybe")
            and grouping.requests[place - 1].act != "answer"
        ):
            grouping.requests[place - 1].doubt()  # "a city, or maybe not"
        if idle.clauses[0].mood is Mood.NEGATION and idle.act == "end":
            for request in filter(ends_the_turn, requests):
                request.doubt(may_be_talk=True)


def _goes_on_from_talk(request: Request) -> bool:
    """`My son has a loan and is building a house`: who does it is said before the `and`."""
    clauses, words = request.sentences[0].clauses, request.words
    at = next((at for at, each in enumerate(clauses) if each is request.clauses[0]), 0)
    if not at or clauses[at].joint != "and" or words.has("i", "place", "please", "my"):
        return False
    before = clauses[at - 1].words
    return before.unknown >= 2 and not before.has(*GAME, "i")


def doubt_halves(requests: list[Request], talk: list[Request]) -> None:
    """A trade or an answer may be only half of what its sentence says."""
    for request in requests:
        kinds = {"cards": ("resource", "seat"), "answer": ("seat", "no", "decline", "resource")}.get(request.act, ())
        for other in talk:
            if other.sentences[0] in request.sentences and other.words.has(*kinds):
                is_same_card = set(other.words.values("resource")) <= set(request.words.values("resource"))
                if not (request.act == "cards" and is_same_card and not other.words.has("seat")):
                    request.doubt()


def _is_taken_back(request: Request) -> bool:
    """`I'd love to, but I am away.`"""
    clauses = request.sentences[0].clauses
    later = clauses[next((at for at, each in enumerate(clauses) if each is request.clauses[0]), 0) + 1 :]
    objections = [clause for clause in later if clause.joint == "but"]
    is_yes = not request.words.has("no", "decline", "refuse")
    is_soft = request.words.has("would_love") or (request.words.has("would") and request.words.has("yes", "get"))
    return is_yes and any(is_soft or (each.words.has("not", "cannot") and each.words.has(*GAME)) for each in objections)

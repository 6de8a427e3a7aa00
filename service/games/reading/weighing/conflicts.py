"""Requests that the rest of their reply puts in doubt."""

from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.clauses import Mood
from service.games.reading.sentences.cues import ANSWERS, COURTESY, GAME, LANDMARKS, SMALL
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
        if not request.strict and (_is_more_than_an_answer(request) or _is_a_noun_in_talk(request, requests)):
            request.doubt(may_be_talk=True)
        if request.act in (*MOVES, "pick") and _is_said_of_another(request):
            request.doubt(may_be_talk=True)
        if (
            request.act == DETAIL
            and len(requests) > 1
            and not request.words.has(*GAME)
            and not grouping.outlook.is_open("robber")
        ):
            request.doubt(may_be_talk=True)  # a number picks a ready-made reply only when it stands alone
        first = request.clauses[0].words
        if (
            request.act == "pick"
            and first.values("letter") == ["a"]
            and first.has(*GAME[:-1])
            and not first.has("option")
        ):
            request.doubt(may_be_talk=True)  # it may be the article
        is_opinion = request.act in ("pick", "answer") and request.words.has("good", "is") and not request.is_firm
        if is_opinion and any(clause.joint == "but" for clause in request.sentences[0].clauses):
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


def _is_said_of_another(request: Request) -> bool:
    """`Pavel is a real knight`, `Pavel expects that I take a`."""
    clauses = request.sentences[0].clauses
    opening = clauses[0].words
    if request.strict or request.words.has("place") or clauses[0] is request.clauses[0] or not opening[0].has("seat"):
        return False
    return (
        clauses[0].mood is not Mood.COURTESY
        and request.clauses[0].joint in ("", "pause")
        and bool(opening.unknown or opening.has("is"))
    )


def _is_more_than_an_answer(request: Request) -> bool:
    """`yes` and `done` are common words, so they count only in a clause that says little else."""
    words = request.words
    if request.act == "end" and not words.has("end"):
        return words.without("done").has("yes", "build", "buy", "keep", "need", "get", "always", "number", "ordinal")
    if request.act == "answer" and not words.has("accept", "decline", "join", "refuse", "withdraw"):
        return words.without(*ANSWERS).has("always", "build", "move", "turn") or bool(
            words.unknown and words.has("have")
        )
    return False


def _is_a_noun_in_talk(request: Request, requests: list[Request]) -> bool:
    """`The village, where I grew up, is gone.`"""
    words, sentence = request.words, request.sentences[0]
    if (
        request.act not in ("build", "buy", "play", "pick")
        or request.is_firm
        or words.has(*LANDMARKS, "please", "letter", "option")
    ):
        return False
    is_the_only_move = not any(each is not request and sentence in each.sentences for each in requests)
    moods = [clause.mood for clause in sentence.clauses]
    return (
        is_the_only_move
        and (sentence.words.unknown > 1 or Mood.MAYBE in moods)
        and words.has("the", "this", "my", "number")
    )


def _goes_on_from_talk(request: Request) -> bool:
    """`My son has a loan and is building a house`: who does it is said before the `and`."""
    clauses, words = request.sentences[0].clauses, request.words
    at = next((at for at, each in enumerate(clauses) if each is request.clauses[0]), 0)
    if not at or words.has("i", "place", "please", "my"):
        return False
    before = clauses[at - 1].words
    if before[0].has("seat", "he") and before.unknown and not before.has(*COURTESY, "you"):
        return True
    if clauses[at].joint != "and":
        return False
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

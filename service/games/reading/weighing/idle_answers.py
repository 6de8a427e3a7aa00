"""A yes, no or ok that answers nothing."""

from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import ANSWERS, GAME
from service.games.reading.sentences.grouping import Grouping
from service.games.reading.sentences.requests import MOVES, Request
from service.games.reading.weighing.talk import is_talk
from service.games.reading.words.tokens import Words


def without_idle_answers(requests: list[Request], grouping: Grouping) -> list[Request]:
    """The `ok` of `ok, a city` answers nothing; nor does the `first` of `first, a road`."""
    others = [request for request in requests if request.act != "answer"]
    has_moves = any(request.act in MOVES for request in others)
    kept: list[Request] = []
    for request in requests:
        words = request.words
        is_bare = request.act == "answer" and not words.has("seat", "ordinal", "number", "both", "neither", "withdraw")
        if is_bare and (_repeats(request, kept, len(grouping.outlook.offers)) or _is_idle(request, requests, grouping)):
            continue
        if request.act == "answer" and words.has("no") and words.has("for") and _is_part_of_haggling(request, others):
            continue  # "not for one, but for two"
        if not (has_moves and request.act == "pick" and not words.has("letter", "option", "the", "number")):
            kept.append(request)
    return kept


def _is_idle(request: Request, requests: list[Request], grouping: Grouping) -> bool:
    outlook, words = grouping.outlook, request.words
    others = [each for each in requests if each.act != "answer"]
    if others and not (outlook.offers or outlook.situation.is_invited or outlook.situation.yes is not None):
        return True
    if outlook.offers and _is_part_of_haggling(request, others):
        return True
    if words.has("accept", "decline", "join", "refuse"):
        return False
    if any(each.clauses[0].mood is Mood.MAYBE or each.words.has("yet") for each in grouping.idle):
        return True
    return not words.has("yes", "no", "trade", "get") and _ok_opens_something_else(request, requests, grouping)


def _ok_opens_something_else(request: Request, requests: list[Request], grouping: Grouping) -> bool:
    talk = [each for each in grouping.requests if each.words.has(*GAME) and is_talk(each, grouping.outlook)]
    if any(request.sentences[0] in each.sentences for each in talk):
        return True
    if any(each.clauses[0].mood is Mood.QUESTION and each.words.has("what") for each in grouping.idle):
        return True
    return any(each.act != "answer" or each.words.without("ok").has(*ANSWERS, "seat") for each in requests)


def _repeats(request: Request, earlier: list[Request], offers: int) -> bool:
    """`Yes, deal` is one answer; `yes and yes` to two offers answers both."""
    last = earlier[-1] if earlier else None
    negative = ("no", "decline", "refuse", "neither")
    if last is None or last.act != "answer" or last.words.has(*negative) != request.words.has(*negative):
        return False
    if offers == 2 and request.clauses[0].joint == "and" and len(last.words) == len(request.words) == 1:
        last.clauses.append(Clause(Words([request.words[0].tagged(both="")]), "and"))
    return not request.words.has("other_one", "rest", "all", "resource", "also", "your", "you")


def _is_part_of_haggling(request: Request, others: list[Request]) -> bool:
    """In `no, but for 2 sheep` and `add a wool and it's a deal`, the terms are the answer."""
    terms = [each for each in others if each.act in ("cards", DETAIL) and each.words.has("resource", "number")]
    is_same_sentence = any(request.sentences[0] in each.sentences for each in terms)
    bargains = any(
        each.words.has("for", "more", "also", "number", "rather", "if", "asked", "suggest", "build", "to")
        for each in terms
    )
    if any(each.words.has("bank", "ratio") for each in terms) or not bargains:
        return False
    if request.words.has("decline") and not request.words.has("negated"):
        request.doubt(may_be_talk=True)
        return False
    return is_same_sentence or request.words.has("no", "negated") or request.words.has("yes", "ok", "accept")

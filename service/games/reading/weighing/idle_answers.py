"""A yes, no or ok that answers nothing."""

from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import ANSWERS, GAME
from service.games.reading.sentences.grouping import Grouping
from service.games.reading.sentences.requests import MOVES, Request
from service.games.reading.weighing.talk import is_talk
from service.games.reading.words.tokens import Words


def without_idle_answers(requests: list[Request], grouping: Grouping) -> list[Request]:
    """The `ok` of `ok, a city` answers nothing; nor does that of `ok, let me think`."""
    outlook = grouping.outlook
    is_asked = outlook.offers or outlook.situation.is_invited or outlook.situation.yes is not None
    others = [request for request in requests if request.act != "answer"]
    hesitates = any(each.clauses[0].mood is Mood.MAYBE or each.words.has("yet") for each in grouping.idle)
    asks = any(each.clauses[0].mood is Mood.QUESTION and each.words.has("what") for each in grouping.idle)
    haggles = outlook.offers and any(
        each.act in ("cards", DETAIL) and each.words.has("resource", "number") for each in others
    )
    talk = [each for each in grouping.requests if each.words.has(*GAME) and is_talk(each, outlook)]
    talk += [each for each in grouping.idle if each.clauses[0].mood is Mood.REMARK and each.words.has("your")]
    kept: list[Request] = []
    for request in requests:
        words = request.words
        is_bare = request.act == "answer" and not words.has("seat", "ordinal", "number", "both", "neither", "withdraw")
        if is_bare:
            is_outright = words.has("accept", "decline", "join", "refuse")
            is_weak = not is_outright and not words.has("yes", "no")
            is_beside_another = any(each is not request for each in requests)
            if _repeats(request, kept, len(outlook.offers)):
                continue
            if is_weak and any(request.sentences[0] in each.sentences for each in talk):
                continue
            if (
                (not is_asked and others)
                or (hesitates and not is_outright)
                or (is_weak and (is_beside_another or asks))
            ):
                if not (is_weak and not others and not hesitates and not asks and _is_first_of_weak(request, requests)):
                    continue
            if haggles and _is_part_of_haggling(request, others):
                continue
        if request.act == "play" and request.words.unknown == 1 and any(each.act == "figure" for each in others):
            request.clauses = [Clause(request.words.having("development"), "start")]  # what follows bears it out
        is_sequence = request.act == "pick" and words.values("ordinal") and not words.has("option", "the", "number")
        if not (is_sequence and any(each.act in MOVES for each in others)):
            kept.append(request)
    return kept


def _repeats(request: Request, earlier: list[Request], offers: int) -> bool:
    """`Yes, deal` is one answer; `yes and yes` to two offers answers both."""
    last = earlier[-1] if earlier else None
    negative = ("no", "decline", "refuse", "neither")
    if last is None or last.act != "answer" or last.words.has(*negative) != request.words.has(*negative):
        return False
    if offers == 2 and request.clauses[0].joint == "and" and len(last.words) == len(request.words) == 1:
        last.clauses.append(Clause(Words([request.words[0].tagged(both="")]), "and"))
    return not request.words.has("other_one", "rest", "all", "resource", "also", "your", "you")


def _is_first_of_weak(request: Request, requests: list[Request]) -> bool:
    return request is requests[0] and not any(each.words.has(*(set(ANSWERS) - {"ok"})) for each in requests)


def _is_part_of_haggling(request: Request, others: list[Request]) -> bool:
    """In `no, but for 2 sheep` and `add a wool and it's a deal`, the terms are the answer."""
    terms = [each for each in others if each.act in ("cards", DETAIL)]
    is_same_sentence = any(request.sentences[0] in each.sentences for each in terms)
    bargains = any(
        each.words.has("for", "more", "also", "number", "rather", "if", "asked", "suggest") for each in terms
    )
    if any(each.words.has("bank", "ratio") for each in terms) or not bargains:
        return False
    if request.words.has("decline") and not request.words.has("negated"):
        request.doubt(may_be_talk=True)
        return False
    return is_same_sentence or request.words.has("no", "negated") or request.words.has("yes", "ok", "accept")

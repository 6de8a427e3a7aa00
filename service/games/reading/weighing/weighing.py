"""The requests of a reply that are meant, in the order in which they are to run."""

from collections import Counter
from dataclasses import replace

from rules.actions.turns import AFTER_ROLL
from service.games.reading.outlook import Outlook
from service.games.reading.sentences.acts import DETAIL
from service.games.reading.sentences.clauses import Clause
from service.games.reading.sentences.cues import GAME, LANDMARKS, SMALL
from service.games.reading.sentences.grouping import Grouping
from service.games.reading.sentences.requests import MOVES, Request, ends_the_turn
from service.games.reading.weighing.conflicts import doubt_conflicts, doubt_halves
from service.games.reading.weighing.dropped import possibly_meant
from service.games.reading.weighing.hints import worth_asking
from service.games.reading.weighing.idle_answers import without_idle_answers
from service.games.reading.weighing.talk import is_talk
from service.games.reading.words.tokens import Words


def weighed(grouping: Grouping) -> list[Request]:
    """The requests to read, in the order in which they are to run."""
    outlook = grouping.outlook
    requests = [part for each in grouping.requests for part in ([each] if is_talk(each, outlook) else _parts(each))]
    borrowed = Counter(token.start for request in requests for token in request.words.having("piece", "development"))
    requests = [
        each for each in requests if not (each.words.unknown and any(borrowed[t.start] > 1 for t in each.words))
    ]
    meant = [request for request in requests if not is_talk(request, outlook)]
    meant = without_idle_answers(_without_echoes(meant), grouping)
    if len(meant) > 1:  # "Back on Monday!" below a move is a farewell
        meant = [each for each in meant if each.act != "away" or each.words.has("away", "month", "date", "number")]
    if outlook.guess and outlook.state.in_setup and any(each.words.has("place", "letter") for each in meant):
        meant = [each for each in meant if each.act != DETAIL or each.words.has("place", "number")]
    if meant and meant[0].act == "roll":
        meant = [
            request for request in meant if request.act != DETAIL or request.words.has(*GAME)
        ]  # a number hoped for
    if any(request.act in ("command", "strict") and not request.words.has("hint") for request in meant):
        meant = [request for request in meant if not request.words.has("hint")]
    for request in meant:
        if (
            not request.strict
            and request.act not in ("order", "away")
            and request.words.unknown > request.unknown_allowed
        ):
            request.doubt(may_be_talk=True)
    if any(request.act in (*MOVES, "pick", DETAIL) for request in meant) or _answers_in_own_turn(meant, outlook):
        meant += possibly_meant([each for each in requests if is_talk(each, outlook)], grouping, meant)
    elif not meant:
        meant = worth_asking(grouping)
    doubt_conflicts(meant, grouping)
    doubt_halves(meant, [each for each in requests if is_talk(each, outlook)])
    return [*_in_order(meant), *filter(None, [grouping.unread])]


def _answers_in_own_turn(requests: list[Request], outlook: Outlook) -> bool:
    return outlook.stage == AFTER_ROLL and any(request.act in ("answer", "strict") for request in requests)


def _without_echoes(requests: list[Request]) -> list[Request]:
    """`Two wheat for one brick? No.` only repeats the offer."""
    if len(requests) != 2 or [each.act for each in requests] != ["cards", "answer"]:
        return requests
    is_echo = requests[0].words.has("asked") and not requests[0].words.has("more", "suggest", "anyone", "you")
    return requests[1:] if is_echo and requests[1].words.has("no", "decline") else requests


def _parts(request: Request) -> list[Request]:
    """`knight on the 6 ore` plays the card and moves the robber, and `road building on b2.3` builds."""
    cards = request.words.values("development")
    if request.act != "play" or request.strict or request.alternatives or cards not in (["knight"], ["roads"]):
        return [request]
    rest = request.words.without("development", "play", "card", "deck")
    if not rest.has(*LANDMARKS, "seat") or not rest.without("number", "free", "piece", "plural", *SMALL):
        return [request]
    named = Words(token._replace(start=request.words[0].start) for token in request.words.having("development", "play"))
    card = replace(request, clauses=[Clause(named, "start")])
    if cards == ["roads"] and not rest.has("piece"):
        rest = Words([rest[0].tagged(piece="road", free=""), *rest])
    return [card, replace(request, act="figure" if cards == ["knight"] else "build", clauses=[Clause(rest, "start")])]


def _in_order(requests: list[Request]) -> list[Request]:
    """As written, except that a loosely worded end of the turn comes last, and `after X` puts X first."""
    ordered = sorted(requests, key=lambda request: request.sentences[0].start + _start_in_sentence(request))
    for at, request in enumerate(ordered):
        is_first = request.act in MOVES and (
            request.words.has("firstly") or request.words[-1].cues.get("ordinal") == "1"
        )
        is_earlier = not request.strict and (is_first or request.words.has("after", "beforehand"))
        if at and is_earlier and ordered[at - 1].sentences[-1] is request.sentences[0]:
            ordered[at - 1 : at + 1] = [request, ordered[at - 1]]
            if ordered[at].act != "end":
                request.doubt()
    last_move = max((at for at, request in enumerate(ordered) if request.act in MOVES[:-1]), default=-1)
    early_ends = [request for request in ordered[: max(0, last_move)] if request.act == "end"]
    for request in early_ends:
        if not request.words.has("end") and not any(map(ends_the_turn, ordered[last_move:])):
            request.doubt(may_be_talk=True)
    return [request for request in ordered if all(request is not each for each in early_ends)] + early_ends


def _start_in_sentence(request: Request) -> int:
    starts = [token.start for token in request.words if token.start >= request.sentences[0].start]
    return min(starts, default=request.sentences[0].start) - request.sentences[0].start

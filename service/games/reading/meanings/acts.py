"""The acts that a request may be, and the module that reads each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.engine.verbs import UNPLANNABLE
from service.games.reading.meanings import answers, building, days, development, figures, hand, orders, trading, turns
from service.games.reading.meanings.meaning import Meaning
from service.games.reading.outlook import WAITING, Outlook
from service.games.reading.sentences.clauses import Clause, Mood
from service.games.reading.sentences.cues import ANSWERS, HEADS, LANDMARKS, VERBS
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Words


class Act(NamedTuple):
    name: str
    read: Callable[[Request, Outlook], Iterable[Meaning]]
    cues: tuple[str, ...]  # a request of several clauses has one of these in its first and its last
    most_clauses: int
    needs_a_seat: bool = True
    may_be_planned: bool = False

    def may_span(self, clauses: Sequence[Clause]) -> bool:
        has_cues = clauses[0].words.has(*self.cues) and clauses[-1].words.has(*self.cues)
        return len(clauses) == 1 or (len(clauses) <= self.most_clauses and has_cues)


_PLACED = (*LANDMARKS, "seat")
_COUNTS = ("resource", "number")
_CARDS = (*_COUNTS, "each", "rest", "all")
_DAYS = ("away", "return", "until", "date", "month", "weekday", "span", "tomorrow", "number", "ordinal")
_ORDERS = ("auto", "standing", "always", "whenever", "roll", "discard", "seven", "gold", "resource", "skip", "end")
_ANSWERING = (*ANSWERS, *_COUNTS, "neither", "offer", "trade", "withdraw", "get", "not", "seat", "ordinal", "both")
_PICKING = ("letter", "ordinal", "option", "number", "some", "all", "except")

ACTS = (
    Act("build", building.build, (*LANDMARKS, "piece", "upgrade", "build", "move", "make"), 5, may_be_planned=True),
    Act("buy", development.buy, ("card", "deck", "development", "buy", "number"), 2, may_be_planned=True),
    Act("play", development.play, (*_PLACED, "development", "card", "play", "piece"), 5),
    Act("figure", figures.move_figure, (*_PLACED, "robber", "steal", "word", "piece"), 6),
    Act("discard", hand.discard, (*_CARDS, "discard", "keep", "other_one"), 8),
    Act("gold", hand.gold, ("resource",), 4),
    Act("trade", trading.trade, (*_CARDS, "seat", "bank", "ratio", "harbour", "more"), 6, may_be_planned=True),
    Act("again", turns.again, (), 1),
    Act("roll", turns.roll, (), 1),
    Act("end", turns.end, (), 1),
    Act("order", orders.standing_order, _ORDERS, 4),
    Act("away", days.away, _DAYS, 4),
    Act("answer", answers.answer, _ANSWERING, 3, needs_a_seat=False),
    Act("pick", answers.pick, _PICKING, 3, needs_a_seat=False),
    Act("command", turns.command, (), 1, needs_a_seat=False),
)
_MAY_BE_CORRECTED = ("build", "play", "figure")


def meanings_of(request: Request, act: Act, outlook: Outlook) -> Iterator[Meaning]:
    if act.needs_a_seat and outlook.guess is None:
        return
    is_out_of_turn = outlook.stage == WAITING and not any(action.places for action in outlook.done)
    for variant, notes in _variants(request, act):
        for meaning in act.read(variant, outlook):
            if meaning.options:
                yield meaning.noting(*notes)
                if act.may_be_planned and (is_out_of_turn or request.words.has("plan")):
                    yield from _planned(meaning.noting(*notes), outlook)


def _variants(request: Request, act: Act) -> Iterator[tuple[Request, tuple[str, ...]]]:
    """In `a city on b2.4, no wait, b4.4` and `monopoly on wheat or ore`, the last details replace the first."""
    first, *others = request.clauses
    for at, clause in enumerate(request.clauses):
        if at and act.name in ("discard", "trade") and (clause.joint == "or" or clause.words.has("correction")):
            kept = (*request.clauses[: at - 1], *request.clauses[at:])
            yield Request(kept, request.addressee), ("one_replaced", f"one_replaced:{clause.joint}")
    if act.name not in _MAY_BE_CORRECTED or not others:
        yield request, ()
        return
    inner = [clause for clause in others[:-1] if clause.mood is not Mood.NEGATION]
    yield Request((first, *inner, others[-1]), request.addressee), ()
    if first.words.has(*LANDMARKS) and others[-1].words.has(*LANDMARKS) and not others[-1].words.has(*HEADS):
        replaced = request.with_words(Words([*first.words.having(*HEADS, *VERBS), *others[-1].words]))
        between = sorted(Words(token for clause in others for token in clause.words).kinds)
        yield replaced, ("replaced", f"replaced:{others[-1].joint}", *(f"replaced:{kind}" for kind in between))


def _planned(meaning: Meaning, outlook: Outlook) -> Iterator[Meaning]:
    actions = [action for option in meaning.options for action in option]
    if actions and not any(action.type in UNPLANNABLE or action.type in ("offer", "post") for action in actions):
        plans = ["; ".join(f"plan {action.command}" for action in option) for option in meaning.options]
        if options := [option for plan in plans for option in outlook.commands(plan)]:
            yield meaning._replace(options=options, roles=(*meaning.roles, "plan"))

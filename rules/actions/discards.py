"""Discarding on a 7 (R35)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.frame.forms import Form
from rules.frame.limits import expect_held
from rules.frame.rule import Args, Ask, Decision, Rule
from rules.state.cards import Cards
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import Message, SeatName, plural
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task

DISCARD = "discard"


@dataclass
class Discarded(Event):
    """A seat gave up half of its cards."""

    type = "discarded"
    final = True
    seat: Seat
    cards: Cards

    def transfers(self) -> list[Transfer]:
        return [Transfer(self.seat, BANK, self.cards)]

    def sentence(self) -> Message:
        return Message("{seat} discarded {cards}.", seat=SeatName(self.seat), cards=self.cards)


def _count_discards(draft: Draft, task: Task) -> None:
    counts = {seat: draft.card_count(seat) for seat in draft.seats_from(draft.active)}
    limit = draft.scenario.hand_limit
    draft.owe_first(*(Task(DISCARD, seat, count // 2) for seat, count in counts.items() if count > limit))


def _who_must_discard(table: Table) -> Sequence[Seat]:
    return [task.seat for task in table.debts if task.kind == DISCARD and task.seat]


def _ask(table: Table, seat: Seat) -> Ask:
    count = table.owed(DISCARD, seat)
    return Ask(
        plural("Please discard {count} card.", "Please discard {count} cards.", count),
        plural(
            "The game is waiting for {seat} to discard {count} card.",
            "The game is waiting for {seat} to discard {count} cards.",
            count,
        ),
        plural("Discard {count} card", "Discard {count} cards", count),
    )


class Discard(Rule):
    form = Form(
        "discard",
        "discard {cards}",
        Message("Give up half your cards on a 7."),
        "discard 2 wool 1 ore",
        ("drop {cards}",),
    )
    during = (DISCARD,)

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        kept = list(state.hands[seat])
        for _ in range(state.owed(DISCARD, seat)):
            kept[kept.index(max(kept))] -= 1
        return [(state.hands[seat].minus(Cards._make(kept)),)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        due = state.owed(DISCARD, seat)
        if args[0].total != due:
            message = plural(
                "You must discard exactly {count} card, not {named}.",
                "You must discard exactly {count} cards, not {named}.",
                due,
                named=args[0].total,
            )
            raise Refusal("wrong_count", message)
        expect_held(state.hands[seat], args[0])
        return args

    def perform(self, draft: Draft, seat: Seat, cards: Cards) -> None:
        draft.done(seat)
        draft.pay(seat, cards)
        draft.emit(Discarded(seat, cards))


RULES = (Discard(),)
DECISIONS = (Decision(DISCARD, "discard", _ask, awaited=_who_must_discard, lapses=False),)
STEPS = {"count_discards": _count_discards}

"""Taking the cards that gold hexes give (R15)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.frame.forms import Form
from rules.frame.limits import expect_in_bank
from rules.frame.rule import Args, Ask, Decision, Rule
from rules.state.cards import NO_CARDS, Cards
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import Message, SeatName, plural
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Table, Task

GOLD_CHOICE = "gold"


@dataclass
class GoldTaken(Event):
    """A seat chose the cards that gold owed it."""

    type = "gold_taken"
    final = True
    seat: Seat
    cards: Cards

    def transfers(self) -> list[Transfer]:
        return [Transfer(BANK, self.seat, self.cards)]

    def sentence(self) -> Message:
        return Message("{seat} took {cards} for gold.", seat=SeatName(self.seat), cards=self.cards)


def owe_gold(draft: Draft, seat: Seat, amount: int) -> None:
    """Gold from several sources is added up, so that the seat answers once."""
    earlier = Task(GOLD_CHOICE, seat, draft.owed(GOLD_CHOICE, seat))
    if earlier in draft.debts:
        total = earlier._replace(amount=earlier.amount + amount)
        draft.debts = tuple(total if task == earlier else task for task in draft.debts)
    else:
        draft.owe(Task(GOLD_CHOICE, seat, amount))


def gold_due(table: Table, seat: Seat) -> int:
    return min(table.owed(GOLD_CHOICE, seat), table.bank.total)


def _who_may_take(table: Table) -> Sequence[Seat]:
    owed = {seat: amount for seat in table.seats_from(table.active) if (amount := table.owed(GOLD_CHOICE, seat))}
    enough_for_all = min(table.bank) >= sum(owed.values())
    return list(owed) if enough_for_all else list(owed)[:1]


def _ask(table: Table, seat: Seat) -> Ask:
    count = gold_due(table, seat)
    return Ask(
        plural("Please choose {count} card for gold.", "Please choose {count} cards for gold.", count),
        plural(
            "The game is waiting for {seat} to choose {count} card for gold.",
            "The game is waiting for {seat} to choose {count} cards for gold.",
            count,
        ),
        plural("Choose {count} card for gold", "Choose {count} cards for gold", count),
    )


class TakeGold(Rule):
    form = Form(
        "gold",
        "gold {cards}",
        Message("Take the cards that gold owes you, all at once."),
        "gold 1 grain 1 ore",
        also=("take {cards} [for gold]", "take gold {cards}", "choose {cards}"),
    )
    during = (GOLD_CHOICE,)

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        chosen = NO_CARDS
        for _ in range(gold_due(state, seat)):
            available = [resource for resource, _ in state.bank.minus(chosen).items()]
            scarcest = min(available, key=state.hands[seat].plus(chosen).amount)
            chosen = chosen.plus(Cards.of(scarcest))
        return [(chosen,)] if chosen.total else []

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        due = gold_due(state, seat)
        if args[0].total != due:
            message = plural(
                "Gold owes you exactly {count} card, not {named}.",
                "Gold owes you exactly {count} cards, not {named}.",
                due,
                named=args[0].total,
            )
            raise Refusal("wrong_count", message)
        expect_in_bank(state, args[0])
        return args

    def perform(self, draft: Draft, seat: Seat, cards: Cards) -> None:
        draft.done(seat)
        draft.take(seat, cards)
        draft.emit(GoldTaken(seat, cards))


RULES = (TakeGold(),)
DECISIONS = (Decision(GOLD_CHOICE, "gold", _ask, awaited=_who_may_take),)

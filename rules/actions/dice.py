"""The roll and production (R12 to R14)."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.actions.gold import owe_gold
from rules.actions.robber import ROBBERY
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.board.board import GOLD
from rules.frame.forms import Form
from rules.frame.rule import Rule
from rules.state.cards import Cards
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Transfer
from rules.state.message import Listing, Message, SeatName, sentences
from rules.state.names import resource_name
from rules.state.seats import Seat
from rules.state.table import Table, Task

_DICE = {f"{first} {second}": (first, second) for first in range(1, 7) for second in range(1, 7)}
THROWS = tuple(_DICE)


@dataclass
class Rolled(Event):
    """The dice were rolled."""

    type = "rolled"
    reveals = True
    seat: Seat
    dice: tuple[int, ...]

    def sentence(self) -> Message:
        return Message("{seat} rolled {number}.", seat=SeatName(self.seat), number=sum(self.dice))


@dataclass
class Produced(Event):
    """What a roll other than 7 paid. `short` names the resources of which the bank had too few."""

    type = "produced"
    number: int
    gains: Mapping[Seat, Cards]
    short: tuple[str, ...] = ()

    def transfers(self) -> list[Transfer]:
        return [Transfer(BANK, seat, cards) for seat, cards in self.gains.items()]

    def sentence(self) -> Message:
        gains = [Message("{seat} got {cards}", seat=SeatName(seat), cards=cards) for seat, cards in self.gains.items()]
        paid = Message("{gains}.", gains=Listing(gains, "semicolons")) if gains else Message("Nobody got a card.")
        if not self.short:
            return paid
        short = Listing(map(resource_name, self.short))
        return sentences(paid, Message("The bank ran short of {resources}.", resources=short))


def claims_on(table: Table, number: int) -> dict[str, dict[Seat, int]]:
    """For each terrain, gold too, the cards that a roll would owe each seat."""
    board = table.board
    claims: dict[str, dict[Seat, int]] = {}
    for hex_ in board.hexes_numbered[number]:
        if hex_ == table.robber:
            continue
        corners = board.grid.corners_of[hex_]
        for seat in table.in_game:
            settlements, cities = corners & table.settlements[seat], corners & table.cities[seat]
            if settlements or cities:
                amount = len(settlements) + 2 * len(cities)
                by_seat = claims.setdefault(board.terrain[hex_], {})
                by_seat[seat] = by_seat.get(seat, 0) + amount
    return claims


def _produce(draft: Draft, number: int) -> None:
    claims = claims_on(draft, number)
    gold = claims.pop(GOLD, {})
    gains: dict[Seat, Cards] = {}
    short = []
    for resource, by_seat in claims.items():
        stock = draft.bank.amount(resource)
        paid = by_seat
        if sum(by_seat.values()) > stock:
            short.append(resource)
            paid = dict.fromkeys(by_seat, stock) if len(by_seat) == 1 and stock else {}
        for seat, amount in paid.items():
            cards = Cards.of(resource, amount)
            gains[seat] = gains[seat].plus(cards) if seat in gains else cards
    for seat, cards in gains.items():
        draft.take(seat, cards)
    draft.emit(Produced(number, gains, tuple(short)))
    for seat, amount in gold.items():
        owe_gold(draft, seat, amount)


class Roll(Rule):
    form = Form("roll", "roll", Message("Roll the dice."), "roll", also=("roll dice", "throw dice"))
    during = (BEFORE_ROLL,)

    def throw(self, draft: Draft) -> str:
        return draft.chance.reveal_one("dice", THROWS)

    def perform(self, draft: Draft, seat: Seat) -> None:
        dice = _DICE[self.throw(draft)]
        draft.this_turn = draft.this_turn._replace(dice=dice, free_pieces=0)
        draft.course = (Task(AFTER_ROLL, seat),)
        draft.emit(Rolled(seat, dice))
        if sum(dice) == 7:
            draft.owe(Task("count_discards"))
            draft.owe(Task(ROBBERY, seat))
        else:
            _produce(draft, sum(dice))


RULES = (Roll(),)

"""What a seat earns, and how soon it can pay a price."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.board.board import GOLD, Board, pips
from rules.board.places import Corner
from rules.state.cards import RESOURCES, Cards
from rules.state.seats import Seat
from rules.state.table import Table

THROWS = 36
BASE_INCOME = 0.02  # cards of choice for each roll, for steals and luck; it keeps every wait finite


def pips_at(board: Board, corners: Iterable[Corner]) -> dict[str, int]:
    """For each resource and for gold, in how many of the 36 throws these corners earn a card."""
    earned = dict.fromkeys((*RESOURCES, GOLD), 0)
    for corner in corners:
        for hex_ in board.grid.hexes_at[corner]:
            if board.terrain[hex_] in earned:
                earned[board.terrain[hex_]] += pips(board.numbers.get(hex_))
    return earned


@dataclass
class Income:
    earnings: dict[str, int]  # as `pips_at` gives them
    rates: Cards
    bank: Cards

    @staticmethod
    def of(table: Table, seat: Seat) -> "Income":
        earners = [*table.buildings(seat), *table.cities[seat]]
        return Income(pips_at(table.board, earners), table.rates(seat), table.bank)

    @cached_property
    def _pips(self) -> Cards:
        return Cards._make(self.earnings[resource] for resource in RESOURCES)

    def rolls_to_pay(self, hand: Cards, price: Cards) -> float:
        """How many rolls it takes on average until the hand, with trades at the bank, covers the price."""
        return _rolls_to_cover(hand.minus(price), self._pips, self.earnings[GOLD], self.rates)

    def lots(self, spare: Cards) -> int:
        """How many cards the bank would give for these."""
        return sum(held // rate for held, rate in zip(spare, self.rates, strict=True))

    def can_pay(self, hand: Cards, price: Cards) -> bool:
        """Now, if need be through the bank."""
        missing = hand.lacking(price)
        return self.lots(price.lacking(hand)) >= missing.total and self.bank.covers(missing)

    def best_trade(self, spare: Cards, missing: Cards) -> tuple[Cards, Cards] | None:
        """The cheapest lot of the spare cards, for the missing card that is slowest to come by itself."""
        givable = [resource for resource, held in spare.items() if held >= self.rates.amount(resource)]
        wanted = [resource for resource, _ in missing.shared_with(self.bank).items()]
        if not givable or not wanted:
            return None
        given = min(givable, key=lambda each: (self.rates.amount(each), -spare.amount(each), -self.earnings[each]))
        return Cards.of(given, self.rates.amount(given)), Cards.of(min(wanted, key=self.earnings.__getitem__))


@lru_cache(maxsize=4096)
def _rolls_to_cover(balance: Cards, earned: Cards, gold: int, rates: Cards) -> float:
    """`earned` and `gold` are in pips."""
    # The surplus grows in straight stretches, one more each time a resource stops being short: Newton's method.
    free_income = gold / THROWS + BASE_INCOME
    cards_per_roll = [each / THROWS for each in earned]
    rolls = 0.0
    for _ in range(len(RESOURCES) + 1):
        surplus, growth = free_income * rolls, free_income
        for held, income, rate in zip(balance, cards_per_roll, rates, strict=True):
            expected = held + income * rolls
            share = 1 / rate if expected >= 0 else 1
            surplus += expected * share
            growth += income * share
        if surplus > -0.01:
            break
        rolls -= surplus / growth
    return rolls

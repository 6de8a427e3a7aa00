"""Buying and playing development cards (R32 to R34)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement

from rules.actions.building import can_lay
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.frame.forms import Form
from rules.frame.limits import expect_in_bank
from rules.frame.rule import Args, Rule
from rules.state.cards import RESOURCES, Cards, Resource, without_one
from rules.state.draft import Draft
from rules.state.events import Event, Namer
from rules.state.refusal import Reason, Refusal, counted, listing
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Task

CARD_TITLES = {
    "knight": "a knight",
    "roads": "Road Building",
    "plenty": "Year of Plenty",
    "monopoly": "Monopoly",
    "point": "a point card",
}

_NOT_HELD = Reason("no_such_card", "You do not hold that development card.")
_PLAYED_ALREADY = Reason("card_played", "Only one development card may be played in a turn, and one has been.")
_TOO_NEW = Reason("card_too_new", "A card cannot be played in the turn in which you got it.")


@dataclass
class CardDrawn(Event):
    """A seat got a development card. Only it sees which."""

    type = "card_drawn"
    reveals = True
    secrets = ("card",)
    seat: Seat
    card: str | None

    def witnesses(self) -> tuple[Seat, ...]:
        return (self.seat,)

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} drew {CARD_TITLES[self.card] if self.card else 'a development card'}."


@dataclass
class CardPlayed(Event):
    """A development card was played."""

    type = "card_played"
    seat: Seat
    card: str

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} played {CARD_TITLES[self.card]}."


@dataclass
class PlentyTaken(Event):
    """Year of Plenty paid out."""

    type = "plenty_taken"
    seat: Seat
    cards: Cards

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} took {self.cards} from the bank."


@dataclass
class Monopolised(Event):
    """Monopoly took all cards of one resource from the other seats."""

    type = "monopolised"
    reveals = True
    seat: Seat
    resource: Resource
    taken: Mapping[Seat, int]

    def tell(self, name: Namer) -> str:
        taken = [f"{amount} {self.resource} from {name(seat)}" for seat, amount in self.taken.items()]
        return f"{name(self.seat)} took {listing(taken) or f'no {self.resource}, as nobody had any'}."


class BuyCard(Rule):
    form = Form(
        "buy_card",
        "buy card",
        "Buy a development card.",
        "buy card",
        ("buy development [card]", "buy dev [card]", "buy devcard", "buy 1 [development] [dev] card", "draw card"),
    )
    during = (AFTER_ROLL,)
    cost = Cards(wool=1, grain=1, ore=1)

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return None if state.deck else Reason("deck_empty", "No development card is left to buy.")

    def perform(self, draft: Draft, seat: Seat) -> None:
        draft.emit(CardDrawn(seat, draft.draw_development_card(seat)))


class PlayCard(Rule):
    during = (BEFORE_ROLL, AFTER_ROLL)

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        held = state.development[seat]
        if self.card not in held:
            return _NOT_HELD
        if state.this_turn.card_played:
            return _PLAYED_ALREADY
        if held.count(self.card) <= state.bought.count(self.card):
            return _TOO_NEW
        return self.why_useless(state, seat)

    def why_useless(self, state: State, seat: Seat) -> Reason | None:
        return None

    def spend(self, draft: Draft, seat: Seat) -> None:
        draft.development = {**draft.development, seat: without_one(draft.development[seat], self.card)}
        draft.this_turn = draft.this_turn._replace(card_played=True)
        draft.emit(CardPlayed(seat, self.card))


class PlayKnight(PlayCard):
    form = Form(
        "play_knight",
        "play knight",
        "Play a knight.",
        "play knight",
        ("play knight card", "play soldier", "use knight"),
    )
    card = "knight"

    def perform(self, draft: Draft, seat: Seat) -> None:
        self.spend(draft, seat)
        draft.knights = {**draft.knights, seat: draft.knights[seat] + 1}
        self.ride_out(draft, seat)

    def ride_out(self, draft: Draft, seat: Seat) -> None:
        draft.owe(Task("raid", seat))


class PlayRoads(PlayCard):
    form = Form(
        "play_roads",
        "play roads",
        "Play Road Building: your next two roads or ships are free.",
        "play roads",
        also=("play road building [card]", "play roadbuilding"),
    )
    card = "roads"

    def why_useless(self, state: State, seat: Seat) -> Reason | None:
        if can_lay(state, seat):
            return None
        return Reason("nowhere_to_build", "Road Building needs a road or ship that you can place, and you have none.")

    def perform(self, draft: Draft, seat: Seat) -> None:
        self.spend(draft, seat)
        draft.this_turn = draft.this_turn._replace(free_pieces=2)


class PlayPlenty(PlayCard):
    form = Form(
        "play_plenty",
        "play plenty {cards}",
        "Play Year of Plenty: take two cards from the bank.",
        "play plenty 1 wool 1 ore",
        also=("[play] [year of] plenty [card] [for] {cards}",),
    )
    card = "plenty"

    def why_useless(self, state: State, seat: Seat) -> Reason | None:
        return None if state.bank.total else Reason("bank_short", "The bank is empty, so there is nothing to take.")

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        bundles = map(Cards.from_singles, combinations_with_replacement(RESOURCES, min(2, state.bank.total)))
        return [(cards,) for cards in bundles if state.bank.covers(cards)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        due = min(2, state.bank.total)
        if args[0].total != due:
            raise Refusal("wrong_count", f"Year of Plenty takes exactly {counted(due, 'card')}, not {args[0].total}.")
        expect_in_bank(state, args[0])
        return args

    def perform(self, draft: Draft, seat: Seat, cards: Cards) -> None:
        self.spend(draft, seat)
        draft.take(seat, cards)
        draft.emit(PlentyTaken(seat, cards))


class PlayMonopoly(PlayCard):
    form = Form(
        "play_monopoly",
        "play monopoly {resource}",
        "Play Monopoly: take all cards of one resource from the other seats.",
        "play monopoly ore",
        also=("[play] monopoly [card] [for] {resource}",),
    )
    card = "monopoly"

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        return [(resource,) for resource in RESOURCES]

    def perform(self, draft: Draft, seat: Seat, resource: Resource) -> None:
        self.spend(draft, seat)
        taken = {other: amount for other in draft.seats_after(seat) if (amount := draft.hands[other].amount(resource))}
        for other, amount in taken.items():
            draft.hand_over(other, seat, Cards.of(resource, amount))
        draft.emit(Monopolised(seat, resource, taken))


RULES = (BuyCard(), PlayKnight(), PlayRoads(), PlayPlenty(), PlayMonopoly())

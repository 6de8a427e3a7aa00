"""Buying and playing development cards (R32 to R34)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement

from rules.actions.building import can_lay
from rules.actions.robber import ROBBERY
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.frame.forms import Form
from rules.frame.limits import expect_in_bank
from rules.frame.rule import Args, Rule
from rules.state.cards import RESOURCES, Cards, Resource, without_one
from rules.state.draft import Draft
from rules.state.events import BANK, Event, Purchase, Transfer
from rules.state.message import Listing, Message, SeatName, plural
from rules.state.names import card_name, resource_name
from rules.state.refusal import Reason, Refusal
from rules.state.seats import Seat
from rules.state.state import State
from rules.state.table import Task

_DECK_EMPTY = Reason("deck_empty", Message("No development card is left to buy."))
_NOT_HELD = Reason("no_such_card", Message("You do not hold that development card."))
_PLAYED_ALREADY = Reason("card_played", Message("Only one development card may be played in a turn, and one has been."))
_TOO_NEW = Reason("card_too_new", Message("A card cannot be played in the turn in which you got it."))


@dataclass
class CardDrawn(Purchase):
    """A seat got a development card. Only it sees which."""

    type = "card_drawn"
    reveals = True
    secrets = ("card",)
    card: str | None

    def witnesses(self) -> tuple[Seat, ...]:
        return (self.seat,)

    def sentence(self) -> Message:
        seat = SeatName(self.seat)
        if self.card is None:
            return Message("{seat} drew a development card.", seat=seat)
        if self.card == "knight":
            return Message("{seat} drew a knight.", seat=seat)
        if self.card == "point":
            return Message("{seat} drew a point card.", seat=seat)
        return Message("{seat} drew {card}.", seat=seat, card=card_name(self.card))


@dataclass
class CardPlayed(Event):
    """A development card was played."""

    type = "card_played"
    seat: Seat
    card: str

    def sentence(self) -> Message:
        if self.card == "knight":
            return Message("{seat} played a knight.", seat=SeatName(self.seat))
        return Message("{seat} played {card}.", seat=SeatName(self.seat), card=card_name(self.card))


@dataclass
class PlentyTaken(Event):
    """Year of Plenty paid out."""

    type = "plenty_taken"
    seat: Seat
    cards: Cards

    def transfers(self) -> list[Transfer]:
        return [Transfer(BANK, self.seat, self.cards)]

    def sentence(self) -> Message:
        return Message("{seat} took {cards} from the bank.", seat=SeatName(self.seat), cards=self.cards)


@dataclass
class Monopolised(Event):
    """Monopoly took all cards of one resource from the other seats."""

    type = "monopolised"
    reveals = True
    seat: Seat
    resource: Resource
    taken: Mapping[Seat, int]

    def transfers(self) -> list[Transfer]:
        return [Transfer(victim, self.seat, Cards.of(self.resource, amount)) for victim, amount in self.taken.items()]

    def sentence(self) -> Message:
        seat = SeatName(self.seat)
        taken = [
            Message("{cards} from {seat}", cards=Cards.of(self.resource, amount), seat=SeatName(victim))
            for victim, amount in self.taken.items()
        ]
        if taken:
            return Message("{seat} took {shares}.", seat=seat, shares=Listing(taken))
        return Message(
            "{seat} took no {resource}, as nobody had any.", seat=seat, resource=resource_name(self.resource)
        )


class BuyCard(Rule):
    form = Form(
        "buy_card",
        "buy card",
        Message("Buy a development card."),
        "buy card",
        ("buy development [card]", "buy dev [card]", "buy devcard", "buy 1 [development] [dev] card", "draw card"),
    )
    during = (AFTER_ROLL,)
    cost = Cards(wool=1, grain=1, ore=1)
    buys = Message("development card")

    def obstacle(self, state: State, seat: Seat) -> Reason | None:
        return None if state.deck else _DECK_EMPTY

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
        Message("Play a knight."),
        "play knight",
        ("play knight card", "play soldier", "use knight"),
    )
    card = "knight"

    def perform(self, draft: Draft, seat: Seat) -> None:
        self.spend(draft, seat)
        draft.knights = {**draft.knights, seat: draft.knights[seat] + 1}
        self.take_effect(draft, seat)

    def take_effect(self, draft: Draft, seat: Seat) -> None:
        draft.owe(Task(ROBBERY, seat))


class PlayRoads(PlayCard):
    form = Form(
        "play_roads",
        "play roads",
        Message("Play Road Building: your next two roads or ships are free."),
        "play roads",
        also=("play road building [card]", "play roadbuilding"),
    )
    card = "roads"

    def why_useless(self, state: State, seat: Seat) -> Reason | None:
        if can_lay(state, seat):
            return None
        return Reason(
            "nowhere_to_build", Message("Road Building needs a road or ship that you can place, and you have none.")
        )

    def perform(self, draft: Draft, seat: Seat) -> None:
        self.spend(draft, seat)
        draft.this_turn = draft.this_turn._replace(free_pieces=2)


class PlayPlenty(PlayCard):
    form = Form(
        "play_plenty",
        "play plenty {cards}",
        Message("Play Year of Plenty: take two cards from the bank."),
        "play plenty 1 wool 1 ore",
        also=("[play] [year of] plenty [card] [for] {cards}",),
    )
    card = "plenty"

    def why_useless(self, state: State, seat: Seat) -> Reason | None:
        return (
            None
            if state.bank.total
            else Reason("bank_short", Message("The bank is empty, so there is nothing to take."))
        )

    def choices(self, state: State, seat: Seat) -> Iterable[Args]:
        bundles = map(Cards.from_singles, combinations_with_replacement(RESOURCES, min(2, state.bank.total)))
        return [(cards,) for cards in bundles if state.bank.covers(cards)]

    def check(self, state: State, seat: Seat, args: Args) -> Args:
        due = min(2, state.bank.total)
        if args[0].total != due:
            message = plural(
                "Year of Plenty takes exactly {count} card, not {named}.",
                "Year of Plenty takes exactly {count} cards, not {named}.",
                due,
                named=args[0].total,
            )
            raise Refusal("wrong_count", message)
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
        Message("Play Monopoly: take all cards of one resource from the other seats."),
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

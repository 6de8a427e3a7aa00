"""Limits on places. The legal list is what passes them all, and a refusal is the first one missed."""

from collections.abc import Iterable, Set
from enum import Enum
from typing import NamedTuple

from rules.board.places import Place
from rules.state.cards import Cards
from rules.state.message import Message
from rules.state.refusal import Refusal
from rules.state.table import Table


class Subject(Enum):
    """What a place is being chosen for, so that a twist can add limits of its own."""

    SETTLEMENT = "settlement"
    ROAD = "road"
    SHIP = "ship"  # built, placed for free or moved there
    SHIP_TO_MOVE = "ship to move"
    ROBBER = "robber"


class Only(NamedTuple):
    places: Set[Place]
    code: str
    message: Message  # {place} is filled in on refusal


class Never(NamedTuple):
    places: Set[Place]
    code: str
    message: Message


Limit = Only | Never


def passing(limits: Iterable[Limit]) -> Set[Place]:
    """The places that pass every limit. The first limit must be an `Only`."""
    first, *others = limits
    places = first.places
    for limit in others:
        places = places & limit.places if isinstance(limit, Only) else places - limit.places
    return places


def expect_within(limits: Iterable[Limit], place: Place) -> None:
    for limit in limits:
        if (place in limit.places) != isinstance(limit, Only):
            raise Refusal(limit.code, limit.message.with_params(place=place))


def expect_held(hand: Cards, cards: Cards) -> None:
    if not hand.covers(cards):
        raise Refusal(
            "not_enough_cards",
            Message("That takes {cards}, and you are short of {short}.", cards=cards, short=hand.lacking(cards)),
        )


def expect_in_bank(table: Table, cards: Cards) -> None:
    if not table.bank.covers(cards):
        short = table.bank.lacking(cards)
        raise Refusal(
            "bank_short", Message("The bank is short of {short}. It holds {cards}.", short=short, cards=table.bank)
        )

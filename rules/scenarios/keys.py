"""The keys of a scenario file, each with its reader."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.board.places import Corner, Edge, Hex
from rules.frame.options import (
    DEALT_TERRAINS,
    HARBOUR_TRADES,
    HarbourKeys,
    Spot,
    cards,
    dice_number,
    list_of,
    option,
    pile,
    place,
    record,
    table_of,
    text,
    whole,
)
from rules.state.cards import DEVELOPMENT_CARDS, NO_CARDS, Cards
from rules.state.message import Message, in_context
from rules.state.seats import SEATS

MAX_PIECES = 200


def _player_range(value: Any, spot: Spot) -> tuple[int, int]:
    counts = list_of(whole(2, len(SEATS)))(value, spot)
    if len(counts) not in (1, 2) or counts[0] > counts[-1]:
        spot.fail("Write the fewest and the most players, as in `[2, 4]`.")
    return counts[0], counts[-1]


def _name(value: Any, spot: Spot) -> str:
    name: str = text(100)(value, spot)
    return name or spot.fail("The name is empty. Give the scenario one.")


def _as_it_is(value: Any, spot: Spot) -> Any:
    return value


@dataclass(frozen=True, kw_only=True)
class PoolKeys:
    terrain: tuple[str, ...] = option(
        pile("terrain", DEALT_TERRAINS),
        Message("For `land` cells."),
        default=(),
        label=in_context("editor field", "Terrain"),
    )
    numbers: tuple[int, ...] = option(
        list_of(dice_number),
        Message("For cells with no number."),
        default=(),
        label=in_context("editor field", "Numbers"),
    )
    harbours: tuple[str, ...] = option(
        pile("harbour", HARBOUR_TRADES),
        Message("For harbours with no trade."),
        default=(),
        label=in_context("editor field", "Harbours"),
    )


@dataclass(frozen=True, kw_only=True)
class SeatKeys:
    settlements: tuple[Corner, ...] = option(list_of(place("corner")), "Corners.", default=())
    cities: tuple[Corner, ...] = option(list_of(place("corner")), "Corners.", default=())
    roads: tuple[Edge, ...] = option(list_of(place("edge")), "Edges.", default=())
    ships: tuple[Edge, ...] = option(list_of(place("edge")), "Edges.", default=())
    hand: Cards = option(cards, "Cards out of the bank.", default=NO_CARDS)
    development: tuple[str, ...] = option(pile("card", DEVELOPMENT_CARDS), "Cards out of the deck.", default=())
    knights: int = option(whole(0, 1000), "Knights already played.", default=0)


@dataclass(frozen=True, kw_only=True)
class FileKeys:
    name: str = option(_name, 'Give the scenario a name: `name = "Two Coves"`.')
    about: str = option(text(10_000), "A few words on it.", default="")
    players: tuple[int, int] = option(_player_range, "Give the fewest and the most players: `players = [2, 4]`.")
    points: int = option(whole(1, 1000), "Give the points to win: `points = 10`.")
    map: str = option(_as_it_is, "Draw the map, a row of cells on each line.")
    robber: Hex | None = option(place("hex"), "Where the robber starts.", default=None)
    harbours: tuple[HarbourKeys, ...] = option(list_of(record(HarbourKeys)), "The harbours.", default=())
    setup_rounds: int = option(whole(0, 10), "Rounds of set-up.", default=2)
    setup_on: tuple[Hex, ...] = option(list_of(place("hex")), "The islands open in set-up.", default=())
    pool: PoolKeys = option(record(PoolKeys), "What is dealt by chance.", default=PoolKeys())
    pieces: Mapping[str, int] = option(
        table_of("piece", ("roads", "ships", "settlements", "cities"), whole(0, MAX_PIECES)), "Per seat.", default={}
    )
    bank: int | None = option(whole(0, 1000), "Cards of each resource.", default=None)
    deck: tuple[str, ...] | None = option(pile("card", DEVELOPMENT_CARDS), "The whole deck.", default=None)
    seats: Mapping[str, SeatKeys] = option(table_of("seat", SEATS, record(SeatKeys)), "Prepared seats.", default={})
    twists: Mapping[str, Any] = option(table_of("twist", None, _as_it_is), "The twists that are on.", default={})

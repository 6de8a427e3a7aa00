"""The name of each resource, terrain, card, award and harbour, and what lies at a place."""

from rules.board.board import ANY_HARBOUR, Board, pips
from rules.board.places import Place
from rules.state.cards import Resource
from rules.state.message import Listing, Message, SeatName, verbatim
from rules.state.scenario import LARGEST_ARMY, LONGEST_ROUTE
from rules.state.seats import Seat

_RESOURCES = {
    "wood": Message("wood"),
    "brick": Message("brick"),
    "wool": Message("wool"),
    "grain": Message("grain"),
    "ore": Message("ore"),
}
# A twist adds those of its own `terrains`.
TERRAIN_NAMES = _RESOURCES | {
    "gold": Message("gold"),
    "desert": Message("desert"),
    "sea": Message("sea"),
    "land": Message("land"),
}
_CARDS = {
    "knight": Message("knight"),
    "roads": Message("Road Building"),
    "plenty": Message("Year of Plenty"),
    "monopoly": Message("Monopoly"),
    "point": Message("point card"),
}
# Translators: an item of a list in a sentence, which may ask for a grammatical form.
_CARDS_WITH_ARTICLE = _CARDS | {"knight": Message("a knight"), "point": Message("a point card")}
_AWARD_NAMES = {LONGEST_ROUTE: Message("longest route"), LARGEST_ARMY: Message("largest army")}


def resource_name(resource: Resource) -> Message:
    return _RESOURCES[resource]


def terrain_name(terrain: str) -> Message:
    return TERRAIN_NAMES.get(terrain) or verbatim(terrain)


def card_name(card: str) -> Message:
    """A development card: `knight`, `Monopoly`."""
    return _CARDS[card]


def a_card(card: str) -> Message:
    """A development card as an item of a list: `a knight`, `Monopoly`."""
    return _CARDS_WITH_ARTICLE[card]


def award_name(award: str) -> Message:
    return _AWARD_NAMES[award]


def seat_count(seat: Seat, count: int) -> Message:
    """`red 3`, as an item of a list."""
    # Translators: an item of a list, as in "Ann 3".
    return Message("{seat} {number}", seat=SeatName(seat), number=count)


def harbour_name(trade: str) -> Message:
    """`3:1` or `2:1 wool`."""
    return verbatim("3:1") if trade == ANY_HARBOUR else Message("2:1 {resource}", resource=resource_name(trade))


def a_harbour(trade: str) -> Message:
    """A harbour as an item of a list: `a 2:1 wool harbour`."""
    if trade == ANY_HARBOUR:
        # Translators: an item of a list in a sentence.
        return Message("a 3:1 harbour")
    # Translators: an item of a list in a sentence.
    return Message("a 2:1 {resource} harbour", resource=resource_name(trade))


def hex_label(terrain: str, number: int | None) -> Message:
    """`wood 8`, or `desert`."""
    name = terrain_name(terrain)
    # Translators: a hex, as in "wood 8".
    return Message("{terrain} {number}", terrain=name, number=number) if number else name


def hex_labels(board: Board, place: Place) -> list[Message]:
    """The label of a hex, or those of the numbered hexes beside a corner or edge, the best number first."""
    hexes = [hex_ for hex_ in board.grid.hexes_at.get(place, (place,)) if hex_ == place or hex_ in board.numbers]
    hexes.sort(key=lambda hex_: -pips(board.numbers.get(hex_)))
    return [hex_label(board.terrain[hex_], board.numbers.get(hex_)) for hex_ in hexes]


def what_lies_at(board: Board, place: Place) -> Message | None:
    """`wood 8, ore 5` for a corner, or `wood 8` for a hex. None for a corner or edge beside no number."""
    labels = hex_labels(board, place)
    return verbatim(Listing(labels, "commas")) if labels else None

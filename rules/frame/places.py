"""Explaining why a typed name is not the place that is needed."""

from rules.board.places import PlaceKind, kind_of, point_of
from rules.state.message import Message, sentences

_HOW_TO_NAME = {
    "hex": Message("A hex is its row and column, like D4."),
    "corner": Message("A corner is a hex and an even hour of the clock, like D4.12."),
    "edge": Message("An edge is a hex and an odd hour of the clock, like D4.3."),
}
_WRONG_KIND = {
    ("hex", "corner"): Message("{place} is a hex, but a corner is needed."),
    ("hex", "edge"): Message("{place} is a hex, but an edge is needed."),
    ("corner", "hex"): Message("{place} is a corner, but a hex is needed."),
    ("corner", "edge"): Message("{place} is a corner, but an edge is needed."),
    ("edge", "hex"): Message("{place} is an edge, but a hex is needed."),
    ("edge", "corner"): Message("{place} is an edge, but a corner is needed."),
}


def no_such_place(name: str, kind: PlaceKind) -> Message:
    """For a name that `Grid.place` has refused."""
    if point_of(name) is None:
        return sentences(Message("{place} is not a place.", place=name), _HOW_TO_NAME[kind])
    if kind_of(name) != kind:
        return sentences(_WRONG_KIND[kind_of(name), kind].with_params(place=name), _HOW_TO_NAME[kind])
    return Message("{place} is not on this map.", place=name)

"""Seats and their pieces."""

from typing import NamedTuple

Seat = str
SEATS = ("red", "blue", "white", "orange", "green", "brown")


class Pieces(NamedTuple):
    """How many of each piece a seat has (R3)."""

    roads: int = 15
    ships: int = 15
    settlements: int = 5
    cities: int = 4

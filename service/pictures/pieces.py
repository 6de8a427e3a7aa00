"""The players' pieces and the robber. Each seat has an emblem, which tells it from the others without colour."""

from functools import cache

from rules.state.seats import Seat
from service.pictures.geometry import EDGE_LENGTH
from service.pictures.palette import INK, SEATS, WHITE
from service.pictures.svg import disc, line, path, placed

_EMBLEMS = {
    "red": "M-4.6 0a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0-9.2 0Z",
    "blue": "M0-5.5 5.6 4.2H-5.6Z",
    "white": "M-4-4H4V4H-4Z",
    "orange": "M-1.7-5.4H1.7V-1.7H5.4V1.7H1.7V5.4H-1.7V1.7H-5.4V-1.7H-1.7Z",
    "green": "M-5.5-4.2-0.1-0.8 5.5-4.2V0.8L0 5.2-5.5 0.8Z",
    "brown": "M-4.6-4.8H-1.3V4.8H-4.6ZM1.3-4.8H4.6V4.8H1.3Z",
}
HOUSE = "M0-18 15-4V13H-15V-4Z"
_CITY = "M-20 15V-14L-10-26 0-14V-7H5V-12H10V-7H15V-12H20V15Z"
HULL = "M-19 4H19Q16 15 9 15H-9Q-16 15-19 4Z"
SAIL = "M-10 1Q-6-11-9-23Q13-18 15 1Z"
_GAP_AT_A_BUILDING = 22
_GAP_AT_A_CORNER = 7


def emblem(seat: Seat) -> str:
    return path(_EMBLEMS[seat], SEATS[seat].ink)


def cut_out(outline: str, fill: str, rim: float = 6) -> str:
    """A dark outline inside a light one, so that a shape stands out on any ground."""
    return line(outline, WHITE, rim) + path(outline, fill, stroke=INK, stroke_width=2.2)


@cache
def settlement(seat: Seat) -> str:
    return cut_out(HOUSE, SEATS[seat].fill) + placed(emblem(seat), y=2, scale=1.35)


@cache
def city(seat: Seat) -> str:
    window = path("M-12.5-7V-12a2.5 2.5 0 0 1 5 0V-7Z", SEATS[seat].ink)
    return placed(cut_out(_CITY, SEATS[seat].fill) + window + placed(emblem(seat), y=4.5, scale=1.4), y=2, scale=0.93)


@cache
def road(seat: Seat, angle: int, built_up: tuple[bool, ...]) -> str:
    """`built_up` says for each end whether a building stands there, which the road then stops short of."""
    back, ahead = (EDGE_LENGTH / 2 - (_GAP_AT_A_BUILDING if built else _GAP_AT_A_CORNER) for built in built_up)
    plank = cut_out(f"M{-back:g}-6H{ahead:g}V6H{-back:g}Z", SEATS[seat].fill, rim=5)
    badge = placed(placed(emblem(seat), scale=0.85, turn=-angle), (ahead - back) / 2)
    return placed(plank + badge, turn=angle)


@cache
def wake(seat: Seat, angle: int) -> str:
    """A line along a ship's edge, since the ship itself stays upright."""
    return placed(line("M-30 0H30", INK, 6) + line("M-30 0H30", SEATS[seat].fill, 3.5), turn=angle)


@cache
def ship(seat: Seat) -> str:
    return placed(cut_out(HULL + SAIL, SEATS[seat].fill) + placed(emblem(seat), 1.5, -7.5), y=2, scale=0.88)


ROBBER = (
    cut_out("M0-27Q13-22 12-8Q11-4 8-2Q16 8 17 24H-17Q-16 8-8-2Q-11-4-12-8Q-13-22 0-27Z", INK)
    + path("M-8-14Q0-18 8-14V-9Q0-6-8-9Z", WHITE)
    + disc(1.9, INK, -3.6, -12)
    + disc(1.9, INK, 3.6, -12)
    + line("M-7 1Q0 5 7 1M0 4V19", "#7a7068", 1.8)
)

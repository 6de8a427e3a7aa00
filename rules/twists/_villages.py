"""The villages of `cloth`: their keys, their stocks and their events."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.board.places import Corner
from rules.frame.options import dice_number, option, place
from rules.state.events import Event
from rules.state.message import Message, PlaceName, SeatName
from rules.state.seats import Seat


@dataclass(frozen=True, kw_only=True)
class Village:
    at: Corner = option(place("corner"), 'Give its corner: `at = "D4.12"`.')
    number: int = option(dice_number, "Give the roll on which it pays: `number = 9`.")


@dataclass(frozen=True)
class ClothMemory:
    villages: Mapping[Corner, int]  # the cloth that each has left
    reserve: int
    held: Mapping[Seat, int]
    trading: Mapping[Seat, frozenset[Corner]]


@dataclass
class VillageReached(Event):
    """A seat began to trade with a village."""

    type = "village_reached"
    seat: Seat
    corner: Corner

    def sentence(self) -> Message:
        return Message(
            "{seat} began to trade with the village at {place}.", seat=SeatName(self.seat), place=PlaceName(self.corner)
        )


@dataclass
class ClothEarned(Event):
    """A village gave a seat one cloth."""

    type = "cloth_earned"
    seat: Seat
    village: Corner

    def sentence(self) -> Message:
        return Message("{seat} got 1 cloth.", seat=SeatName(self.seat))


@dataclass
class ClothStolen(Event):
    """The pirate took one cloth."""

    type = "cloth_stolen"
    reveals = True
    seat: Seat
    victim: Seat

    def sentence(self) -> Message:
        return Message("{seat} stole 1 cloth from {victim}.", seat=SeatName(self.seat), victim=SeatName(self.victim))

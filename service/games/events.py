"""Events of the table rather than of the rules. All of them are public."""

from dataclasses import dataclass

from rules.state.events import Event, Namer
from rules.state.refusal import counted, listing
from rules.state.seats import Seat


class News:
    """Marks an event that everyone at the table is told of at once."""


@dataclass
class Joined(Event):
    """Someone took their seat in the lobby."""

    type = "joined"
    name: str

    def tell(self, name: Namer) -> str:
        return f"{self.name} joined."


@dataclass
class Declined(Event):
    """Someone turned the invitation down."""

    type = "declined"
    name: str

    def tell(self, name: Namer) -> str:
        return f"{self.name} declined the invitation."


@dataclass
class Unreachable(Event):
    """Mail no longer reaches someone. Why not is their own affair."""

    type = "unreachable"
    name: str

    def tell(self, name: Namer) -> str:
        return f"{self.name} cannot be reached by mail."


@dataclass
class Lapsed(Event):
    """The lobby stopped waiting for a guest whom mail does not reach."""

    type = "lapsed"
    name: str

    def tell(self, name: Namer) -> str:
        return f"The invitation to {self.name} lapsed."


@dataclass
class Started(Event):
    """The seats were drawn and the board was dealt."""

    type = "started"
    seats: tuple[Seat, ...]

    def tell(self, name: Namer) -> str:
        return f"The game began, with {listing([f'{name(seat)} as {seat}' for seat in self.seats])}."


@dataclass
class Said(Event):
    """Table talk. In the lobby there is no seat yet."""

    type = "said"
    seat: Seat | None
    name: str
    words: str

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat) if self.seat else self.name} said: {self.words}"


@dataclass
class Undone(Event):
    """A seat took moves back."""

    type = "undone"
    seat: Seat
    commands: tuple[str, ...]

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} took back {'; '.join(self.commands)}."


@dataclass
class TimedOut(Event):
    """A seat ran out of time. The moves that were made for it follow."""

    type = "timed_out"
    seat: Seat

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} ran out of time, so Seapost made the least harmful moves."


@dataclass
class BotTookOver(Event, News):
    """A bot plays a seat that a person held."""

    type = "bot_took_over"
    seat: Seat

    def tell(self, name: Namer) -> str:
        return f"A bot now plays for {name(self.seat)}."


@dataclass
class Paused(Event, News):
    """The game and its clocks stand still."""

    type = "paused"
    reason: str

    def tell(self, name: Namer) -> str:
        return f"The game was paused: {self.reason}."


@dataclass
class Closed(Event):
    """The game ended with no winner."""

    type = "closed"
    reason: str

    def tell(self, name: Namer) -> str:
        return f"The game was closed: {self.reason}."


@dataclass
class Resumed(Event, News):
    """A pause ended, and each clock has the time that it had."""

    type = "resumed"
    name: str

    def tell(self, name: Namer) -> str:
        return f"{self.name} ended the pause."


@dataclass
class PauseWanted(Event, News):
    """A seat asked for a pause, which begins once all have."""

    type = "pause_wanted"
    seat: Seat

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} asked for a pause."


@dataclass
class Away(Event, News):
    """A seat's clock stands still until a date."""

    type = "away"
    seat: Seat
    until: str

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} went away until {self.until}."


@dataclass
class Back(Event):
    """A person returned early, or took their seat back from a bot."""

    type = "back"
    seat: Seat

    def tell(self, name: Namer) -> str:
        return f"{name(self.seat)} came back."


@dataclass
class Substituted(Event, News):
    """Someone new took over a seat."""

    type = "substituted"
    seat: Seat
    name: str
    former: str

    def tell(self, name: Namer) -> str:
        return f"{self.name} took over {self.seat} from {self.former}."


@dataclass
class HostActed(Event):
    """The host used a host's power."""

    type = "host_acted"
    name: str
    deed: str

    def tell(self, name: Namer) -> str:
        return f"{self.name}, as host, {self.deed}."


@dataclass
class ModeratorActed(Event, News):
    """A moderator did something to the game, and says why. `as_player` if it is a game of their own."""

    type = "moderator_acted"
    name: str
    deed: str
    reason: str
    as_player: bool = False

    def tell(self, name: Namer) -> str:
        who = "A moderator who plays here" if self.as_player else "A moderator"
        return f"{who}, {self.name}, {self.deed}. The reason: {self.reason}"


@dataclass
class Rewound(Event):
    """Moves were taken back, and all later chance comes from a new secret."""

    type = "rewound"
    moves: int
    crosses_reveal: bool
    commitment: str

    def tell(self, name: Namer) -> str:
        seen = ", past dice or cards that had been seen" if self.crosses_reveal else ""
        return (
            f"The game went back {counted(self.moves, 'move')}{seen}. "
            f"Dice and cards now come from a new secret, whose commitment is {self.commitment}."
        )


@dataclass
class TalkHidden(Event):
    """It stands in for talk that a moderator hid, or whose speaker the reader has blocked."""

    type = "talk_hidden"
    is_blocked: bool

    def tell(self, name: Namer) -> str:
        return "Someone whom you block said something." if self.is_blocked else "A moderator hid this message."

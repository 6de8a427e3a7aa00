"""Events of the table rather than of the rules. All of them are public."""

from dataclasses import dataclass
from datetime import date

from rules.state.events import Event
from rules.state.message import CommandText, Listing, Message, SeatName, colour, plural, sentences
from rules.state.seats import Seat

A_MODERATOR = "A moderator"  # stands for the name in `Resumed`


class News:
    """Marks an event that everyone at the table is told of at once."""


@dataclass
class Joined(Event):
    """Someone took their seat in the lobby."""

    type = "joined"
    name: str

    def sentence(self) -> Message:
        return Message("{name} joined.", name=self.name)


@dataclass
class Declined(Event):
    """Someone turned the invitation down."""

    type = "declined"
    name: str

    def sentence(self) -> Message:
        return Message("{name} declined the invitation.", name=self.name)


@dataclass
class Unreachable(Event):
    """Mail no longer reaches someone. Why not is their own affair."""

    type = "unreachable"
    name: str

    def sentence(self) -> Message:
        return Message("{name} cannot be reached by mail.", name=self.name)


@dataclass
class Lapsed(Event):
    """The lobby stopped waiting for a guest whom mail does not reach."""

    type = "lapsed"
    name: str

    def sentence(self) -> Message:
        return Message("The invitation to {name} lapsed.", name=self.name)


@dataclass
class Started(Event):
    """The seats were drawn and the board was dealt."""

    type = "started"
    seats: tuple[Seat, ...]

    def sentence(self) -> Message:
        seats = [Message("{seat} as {colour}", seat=SeatName(seat), colour=colour(seat)) for seat in self.seats]
        return Message("The game began, with {seats}.", seats=Listing(seats))


@dataclass
class Said(Event):
    """Table talk. In the lobby there is no seat yet."""

    type = "said"
    seat: Seat | None
    name: str
    words: str

    def sentence(self) -> Message:
        return Message("{who} said: {words}", who=SeatName(self.seat) if self.seat else self.name, words=self.words)


@dataclass
class Undone(Event):
    """A seat took moves back."""

    type = "undone"
    seat: Seat
    commands: tuple[str, ...]

    def sentence(self) -> Message:
        commands = CommandText("; ".join(self.commands))
        return Message("{seat} took back {commands}.", seat=SeatName(self.seat), commands=commands)


@dataclass
class TimedOut(Event):
    """A seat ran out of time. The moves that were made for it follow."""

    type = "timed_out"
    seat: Seat

    def sentence(self) -> Message:
        return Message("{seat} ran out of time, so Seapost made the least harmful moves.", seat=SeatName(self.seat))


@dataclass
class BotTookOver(Event, News):
    """A bot plays a seat that a person held."""

    type = "bot_took_over"
    seat: Seat

    def sentence(self) -> Message:
        return Message("A bot now plays for {seat}.", seat=SeatName(self.seat))


@dataclass
class Unrated(Event):
    """A game that was to be rated starts with only one person, and so is not."""

    type = "unrated"

    def sentence(self) -> Message:
        return Message("The game is not rated, since that takes at least two people.")


@dataclass
class Paused(Event, News):
    """The game and its clocks stand still."""

    type = "paused"
    reason: Message

    def sentence(self) -> Message:
        # Translators: {reason} is a clause, such as "everyone agreed".
        return Message("The game was paused: {reason}.", reason=self.reason)


@dataclass
class Closed(Event):
    """The game ended with no winner."""

    type = "closed"
    reason: Message

    def sentence(self) -> Message:
        # Translators: {reason} is a clause, such as "too few players are left".
        return Message("The game was closed: {reason}.", reason=self.reason)


@dataclass
class Resumed(Event, News):
    """A pause ended, and each clock has the time that it had."""

    type = "resumed"
    name: str

    def sentence(self) -> Message:
        if self.name == A_MODERATOR:
            return Message("A moderator ended the pause.")
        return Message("{name} ended the pause.", name=self.name)


@dataclass
class PauseWanted(Event, News):
    """A seat asked for a pause, which begins once all have."""

    type = "pause_wanted"
    seat: Seat

    def sentence(self) -> Message:
        return Message("{seat} asked for a pause.", seat=SeatName(self.seat))


@dataclass
class Away(Event, News):
    """A seat's clock stands still until a date."""

    type = "away"
    seat: Seat
    until: str

    def sentence(self) -> Message:
        return Message("{seat} went away until {day}.", seat=SeatName(self.seat), day=date.fromisoformat(self.until))


@dataclass
class Back(Event):
    """A person returned early, or took their seat back from a bot."""

    type = "back"
    seat: Seat

    def sentence(self) -> Message:
        return Message("{seat} came back.", seat=SeatName(self.seat))


@dataclass
class Substituted(Event, News):
    """Someone new took over a seat."""

    type = "substituted"
    seat: Seat
    name: str
    former: str

    def sentence(self) -> Message:
        return Message(
            "{name} took over {colour} from {former}.", name=self.name, colour=colour(self.seat), former=self.former
        )


@dataclass
class HostActed(Event):
    """The host used a host's power."""

    type = "host_acted"
    name: str
    deed: Message  # what follows the name: "gave Bob 2 days more"

    def sentence(self) -> Message:
        # Translators: {deed} is one of the messages with the context "deed".
        return Message("{name}, as host, {deed}.", name=self.name, deed=self.deed)


@dataclass
class ModeratorActed(Event, News):
    """A moderator did something to the game, and says why. `as_player` if it is a game of their own."""

    type = "moderator_acted"
    name: str
    deed: Message
    reason: Message
    as_player: bool = False

    def sentence(self) -> Message:
        if self.as_player:
            did = Message("A moderator who plays here, {name}, {deed}.", name=self.name, deed=self.deed)
        else:
            did = Message("A moderator, {name}, {deed}.", name=self.name, deed=self.deed)
        return sentences(did, Message("The reason: {reason}", reason=self.reason))


@dataclass
class Rewound(Event):
    """Moves were taken back, and all later chance comes from a new secret."""

    type = "rewound"
    moves: int
    crosses_reveal: bool
    commitment: str

    def sentence(self) -> Message:
        went = plural("The game went back {count} move.", "The game went back {count} moves.", self.moves)
        if self.crosses_reveal:
            went = plural(
                "The game went back {count} move, past dice or cards that had been seen.",
                "The game went back {count} moves, past dice or cards that had been seen.",
                self.moves,
            )
        secret = Message(
            "Dice and cards now come from a new secret, whose commitment is {commitment}.", commitment=self.commitment
        )
        return sentences(went, secret)


@dataclass
class TalkHidden(Event):
    """It stands in for talk that a moderator hid, whose speaker you block, or at a table that you only watch."""

    type = "talk_hidden"
    is_blocked: bool
    is_private: bool = False

    def sentence(self) -> Message:
        if self.is_private:
            return Message("Someone said something to the table.")
        if self.is_blocked:
            return Message("Someone whom you block said something.")
        return Message("A moderator hid this message.")

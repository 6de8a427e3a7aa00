"""Events say what a move did. Each kind is declared beside the rule that emits it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from rules.board.places import Place
from rules.state.cards import Cards
from rules.state.codec import decoder_for, encode
from rules.state.message import Message, Wording
from rules.state.seats import Seat

Namer = Callable[[Seat], str]

EVENT_TYPES: dict[str, type["Event"]] = {}
BANK = None


class Transfer(NamedTuple):
    """Resource cards that changed hands."""

    giver: Seat | None  # or the `BANK`
    taker: Seat | None
    cards: Cards | None  # None if the viewer did not see them, or the event was stored without them


@dataclass
class Event:
    """Subclass it as a dataclass with a `type`. Stored games hold events, so a field added later needs a default."""

    type: ClassVar[str]
    reveals: ClassVar[bool] = False  # shows something hidden, so nothing up to it is ever taken back
    final: ClassVar[bool] = False  # others may have acted on it, so `undo` stops here
    roams: ClassVar[bool] = False  # it moves one figure about, so a picture marks only the latest of its kind
    secrets: ClassVar[tuple[str, ...]] = ()  # fields that only the `witnesses` see

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "type"):
            EVENT_TYPES[cls.type] = cls

    def sentence(self) -> Message:
        """What happened, in the past tense. A seat's name may be "you", so avoid possessives."""
        raise NotImplementedError

    def tell(self, name: Namer) -> str:
        """The sentence in English, with each seat called what `name` answers."""
        return _NamedBy(name).text(self.sentence())

    def text(self, names: Mapping[Seat, str] | None = None, viewer: Seat | None = None) -> str:
        return Wording(names, viewer).heading(self.sentence())

    def witnesses(self) -> tuple[Seat, ...]:
        return ()

    def places(self) -> list[Place]:
        """Where on the board it happened."""
        return [place for name in ("corner", "edge", "hex") if (place := getattr(self, name, None))]

    def transfers(self) -> list[Transfer]:
        """For counting cards. Each change to a hand must be told by one event."""
        return []

    def to_json(self) -> dict[str, Any]:
        """For clients, who get a message in English."""
        english = {name: str(value) for name, value in vars(self).items() if isinstance(value, Message)}
        return self.to_stored() | english

    def to_stored(self) -> dict[str, Any]:
        """For the log, which keeps a message as a value."""
        return {"type": self.type, **encode(self)}


@dataclass
class Purchase(Event):
    """Something that can have a price. The first one that a move emits is given what the move cost."""

    seat: Seat
    paid: Cards | None = field(default=None, kw_only=True, compare=False)  # None in games from before it was kept

    def transfers(self) -> list[Transfer]:
        return [Transfer(self.seat, BANK, self.paid)]


class _NamedBy(Wording):
    capitalises_sentences = False

    def __init__(self, name: Namer) -> None:
        super().__init__()
        self.name = name

    def seat(self, seat: Seat) -> str:
        return self.name(seat)


def event_from_json(data: Mapping[str, Any]) -> Event:
    kind: Any = EVENT_TYPES[data["type"]]
    event: Event = decoder_for(kind)(data)
    return event


def event_for(event: Event, seat: Seat | None) -> Event:
    """The event as one seat, or with None a spectator, may see it."""
    if not event.secrets or seat in event.witnesses():
        return event
    return replace(event, **dict.fromkeys(event.secrets))

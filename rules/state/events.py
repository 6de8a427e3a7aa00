"""Events say what a move did. Each kind is declared beside the rule that emits it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rules.board.places import Place
from rules.state.codec import decoder_for, encode
from rules.state.seats import Seat

Namer = Callable[[Seat], str]

EVENT_TYPES: dict[str, type["Event"]] = {}


@dataclass
class Event:
    """Subclass it as a dataclass with a `type`. Stored games hold events, so a field added later needs a default."""

    type: ClassVar[str]
    reveals: ClassVar[bool] = False  # shows something hidden, so nothing up to it is ever taken back
    final: ClassVar[bool] = False  # others may have acted on it, so `undo` stops here
    roams: ClassVar[bool] = False  # it moves one figure about, so a picture marks only the latest of its kind
    secrets: ClassVar[tuple[str, ...]] = ()  # fields that only the `witnesses` see

    def __init_subclass__(cls) -> None:
        EVENT_TYPES[cls.type] = cls

    def tell(self, name: Namer) -> str:
        """One sentence in the past tense. `name` may answer "you", so avoid possessives."""
        raise NotImplementedError

    def text(self, names: Mapping[Seat, str] | None = None, viewer: Seat | None = None) -> str:
        known = names or {}
        sentence = self.tell(lambda seat: "you" if seat == viewer else known.get(seat, seat))
        return sentence[:1].upper() + sentence[1:]

    def witnesses(self) -> tuple[Seat, ...]:
        return ()

    def places(self) -> list[Place]:
        """Where on the board it happened."""
        return [place for field in ("corner", "edge", "hex") if (place := getattr(self, field, None))]

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, **encode(self)}


def event_from_json(data: Mapping[str, Any]) -> Event:
    kind: Any = EVENT_TYPES[data["type"]]
    event: Event = decoder_for(kind)(data)
    return event


def event_for(event: Event, seat: Seat | None) -> Event:
    """The event as one seat, or with None a spectator, may see it."""
    if not event.secrets or seat in event.witnesses():
        return event
    return replace(event, **dict.fromkeys(event.secrets))

"""A message as JSON and back, so that what is stored can later be read in any language."""

from datetime import date, datetime, timedelta
from typing import Any

from rules.state.cards import Cards
from rules.state.message import CommandText, EnglishText, Listing, Message, Param, PlaceName, SeatName, verbatim


def message_to_json(message: Message) -> dict[str, Any]:
    stored = {
        "id": message.id,
        "params": {name: _param_to_json(value) for name, value in message.params.items()},
        "plural": message.plural,
        "context": message.context,
    }
    return {key: value for key, value in stored.items() if value}


def message_from_json(stored: dict[str, Any] | str) -> Message:
    """Format 1 stored finished English, which is shown as it is."""
    if isinstance(stored, str):
        return verbatim(stored)
    params = {name: _param_from_json(value) for name, value in stored.get("params", {}).items()}
    message = Message(stored["id"], **params)
    vars(message).update(plural=stored.get("plural"), context=stored.get("context"))
    return message


def _param_to_json(value: Param) -> Any:
    match value:
        case Message():
            return message_to_json(value)
        case EnglishText():
            return message_to_json(value.message)
        case SeatName():
            return {"seat": value.seat}
        case PlaceName():
            return {"place": value.place}
        case Cards():
            return {"cards": dict(value.items())}
        case CommandText():
            return {"command": value.text}
        case Listing():
            return {"items": [_param_to_json(item) for item in value.items], "style": value.style, "most": value.most}
        case datetime():
            return {"instant": value.isoformat()}
        case date():
            return {"day": value.isoformat()}
        case timedelta():
            return {"seconds": value.total_seconds()}
    return value


def _param_from_json(stored: Any) -> Param:
    match stored:
        case {"id": _}:
            return message_from_json(stored)
        case {"seat": seat}:
            return SeatName(seat)
        case {"place": place}:
            return PlaceName(place)
        case {"cards": counts}:
            return Cards.from_counts(counts)
        case {"command": text}:
            return CommandText(text)
        case {"items": items, "style": style, "most": most}:
            return Listing(map(_param_from_json, items), style, most)
        case {"instant": instant}:
            return datetime.fromisoformat(instant)
        case {"day": day}:
            return date.fromisoformat(day)
        case {"seconds": seconds}:
            return timedelta(seconds=seconds)
    plain: str | int | float = stored
    return plain

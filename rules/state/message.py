"""A sentence as a value, and putting it into words.

A message's id is its English template, as in gettext, so write it as a literal in the call: that is where the tools
that gather the catalogues find it. Write whole sentences, and pass whatever varies as a parameter.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from string import Formatter
from typing import Literal, Self, Union

from rules.state.cards import Cards, Resource
from rules.state.seats import Seat

ListStyle = Literal["and", "or", "commas", "semicolons", "sentences", "lines"]

_SEPARATORS = {"commas": ", ", "semicolons": "; ", "sentences": " ", "lines": "\n"}
_VERBATIM = "{text}"


@dataclass(frozen=True)
class SeatName:
    """Whoever plays a seat: their name, "you" for the reader, or the colour where no name is known."""

    seat: Seat


@dataclass(frozen=True)
class PlaceName:
    """A hex or corner, to which a wording may add what lies there."""

    place: str


@dataclass(frozen=True)
class CommandText:
    """One or more commands, as Seapost spells them."""

    text: str


@dataclass(frozen=True, init=False)
class Listing:
    """`a, b and c`. A list with "and" or "or" is cut short after `most`."""

    items: tuple["Param", ...]
    style: ListStyle
    most: int

    def __init__(self, items: Iterable["Param"], style: ListStyle = "and", most: int = 8) -> None:
        vars(self).update(items=tuple(items), style=style, most=most)


# A `str` is never translated: a name, a place, an address, talk.
Param = Union[str, int, float, Cards, SeatName, PlaceName, CommandText, Listing, "Message", date, datetime, timedelta]


@dataclass(frozen=True, init=False)
class Message:
    """An id and its parameters. `str()` gives it in English."""

    id: str
    params: Mapping[str, Param]
    plural: str | None = None  # the English template for any `count` but 1
    context: str | None = None  # tells apart ids that are the same only in English

    def __init__(self, template: str, /, **params: Param) -> None:
        vars(self).update(id=template, params=params)

    def with_params(self, **params: Param) -> Self:
        filled = object.__new__(type(self))
        vars(filled).update(vars(self), params={**self.params, **params})
        return filled

    @property
    def is_verbatim(self) -> bool:
        """It has no words of its own, so there is nothing to translate."""
        return self.id == _VERBATIM

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return Wording().text(self)


class EnglishText(str):
    """A message in English, for a public field that must stay a `str`. It keeps the message for other readers."""

    message: Message

    @classmethod
    def of(cls, message: Message) -> Self:
        text = cls(message)
        text.message = message
        return text


def plural(one: str, many: str, count: int, /, **params: Param) -> Message:
    """A message whose wording depends on `{count}`."""
    message = Message(one, count=count, **params)
    vars(message).update(plural=many)
    return message


def in_context(context: str, template: str, /, **params: Param) -> Message:
    message = Message(template, **params)
    vars(message).update(context=context)
    return message


def verbatim(value: Param) -> Message:
    """A value with no words round it: what a user wrote, or a sentence that an older release stored in English."""
    return value if isinstance(value, Message) else Message(_VERBATIM, text=value)


def sentences(*parts: Message | None) -> Message:
    """Whole sentences, one after another. None is left out."""
    present = [part for part in parts if part is not None]
    return present[0] if len(present) == 1 else verbatim(Listing(present, "sentences"))


def quoted(command: str) -> Message:
    """A command as an item of a list in a sentence."""
    return Message("`{command}`", command=CommandText(command))


def colour(seat: Seat) -> Message:
    return _COLOURS.get(seat) or verbatim(seat)


def amount_of(resource: Resource, count: int) -> Message:
    return _AMOUNTS[resource].with_params(count=count)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_one_unit(length: timedelta) -> tuple[int, str]:
    """The count and name of the largest unit that loses little."""
    seconds = length.total_seconds()
    for unit, size in {"day": 86400, "hour": 3600, "minute": 60}.items():
        if seconds >= size and (seconds % size == 0 or seconds >= 10 * size):
            return round(seconds / size), unit
    return round(seconds), "second"


class Wording(Formatter):
    """Puts messages into English for one reader. A subclass can give another language or time zone."""

    language = "en"
    capitalises_sentences = True

    def __init__(self, names: Mapping[Seat, str] | None = None, viewer: Seat | None = None) -> None:
        self.names = names or {}
        self.viewer = viewer

    def text(self, value: Param) -> str:
        return self.format_field(value, "")

    def heading(self, value: Param) -> str:
        """With a capital, whatever it opens with."""
        return capitalised(self.text(value))

    def format_field(self, value: Param, format_spec: str) -> str:
        """In a translation, `format_spec` may name a grammatical form, as in `{cards:acc}`."""
        match value:
            case Message():
                return self._message(value, format_spec)
            case EnglishText():
                return self._message(value.message, format_spec)
            case SeatName():
                return self.seat(value.seat)
            case PlaceName():
                return self.place(value.place)
            case Cards():
                amounts = [amount_of(resource, count) for resource, count in value.items()]
                # Translators: in place of a list of cards.
                return self.format_field(Listing(amounts, "commas") if amounts else Message("nothing"), format_spec)
            case CommandText():
                return self.command(value.text)
            case Listing():
                return self._listing(value, format_spec)
            case datetime():
                return self.instant(value, format_spec)
            case date():
                return self.day(value)
            case timedelta():
                return self.duration(value, format_spec)
        return self.plain(value, format_spec)

    def template(self, message: Message, form: str = "") -> str:
        return message.plural if message.plural and message.params["count"] != 1 else message.id

    def plain(self, value: str | float, format_spec: str) -> str:
        return format(value, format_spec)

    def seat(self, seat: Seat) -> str:
        return "you" if seat == self.viewer else self.names.get(seat) or self.text(colour(seat))

    def place(self, place: str) -> str:
        return place

    def command(self, text: str) -> str:
        return text

    def conjoined(self, words: Sequence[str], last: str) -> str:
        return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"

    def instant(self, instant: datetime, format_spec: str) -> str:
        return f"{instant.astimezone(UTC):%Y-%m-%d %H:%M} UTC"

    def day(self, day: date) -> str:
        return day.isoformat()

    def duration(self, length: timedelta, form: str = "") -> str:
        count, unit = in_one_unit(length)
        return self._message(_UNITS[unit].with_params(count=count), form)

    def _message(self, message: Message, form: str) -> str:
        if message.is_verbatim:
            return self.format_field(message.params["text"], form)
        template = self.template(message, form)
        text = self.vformat(template, (), message.params)
        return capitalised(text) if self.capitalises_sentences and _opens_with_our_words(template, message) else text

    def _listing(self, listing: Listing, form: str) -> str:
        if listing.style in _SEPARATORS:
            return _SEPARATORS[listing.style].join(self.format_field(item, form) for item in listing.items)
        items = listing.items[: listing.most]
        if left_out := len(listing.items) - len(items):
            # Translators: the last item of a list that is cut short.
            items += (plural("{count} more", "{count} more", left_out),)
        return self.conjoined([self.format_field(item, form) for item in items], listing.style)


def _opens_with_our_words(template: str, message: Message) -> bool:
    """Whether a sentence opens with a parameter such as "you", which needs a capital. An address must not get one."""
    if not (template.startswith("{") and template.endswith((".", "!", "?"))):
        return False
    first = message.params[template[1 : template.index("}")].partition(":")[0]]
    return isinstance(first, SeatName | Message | Listing | Cards)


_COLOURS = {
    "red": Message("red"),
    "blue": Message("blue"),
    "white": Message("white"),
    "orange": Message("orange"),
    "green": Message("green"),
    "brown": Message("brown"),
}
_AMOUNTS = {
    "wood": plural("{count} wood", "{count} wood", 1),
    "brick": plural("{count} brick", "{count} brick", 1),
    "wool": plural("{count} wool", "{count} wool", 1),
    "grain": plural("{count} grain", "{count} grain", 1),
    "ore": plural("{count} ore", "{count} ore", 1),
}
_UNITS = {
    "day": plural("{count} day", "{count} days", 1),
    "hour": plural("{count} hour", "{count} hours", 1),
    "minute": plural("{count} minute", "{count} minutes", 1),
    "second": plural("{count} second", "{count} seconds", 1),
}

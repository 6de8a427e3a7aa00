"""Putting messages into words for one reader."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_skeleton, get_timezone_location
from babel.lists import format_list
from babel.numbers import format_decimal
from babel.units import format_unit

from rules.language.words import without_invisibles
from rules.state.message import Listing, Message, Param, Wording, colour, in_one_unit, verbatim
from rules.state.seats import Seat
from service.base.languages import ENGLISH
from service.base.runtime import now, runtime
from service.base.translations import NO_TRANSLATIONS, Translations

DAYS_A_WEEKDAY_IS_CLEAR = 6

# Our English has readers on both sides of the Atlantic, so its dates are those that neither can misread.
_ENGLISH_DATES = {"MMMEd": "EEE d MMM", "MMMd": "d MMM", "E": "EEE", "yMMMd": "y-MM-dd"}
# What is stored in place of a deleted account's name and talk.
FORMER_PLAYER, REMOVED_TALK = Message("Former player"), Message("(removed)")
STAND_INS = {message.id: message for message in (FORMER_PLAYER, REMOVED_TALK)}

_GRAMMATICAL_FORM = re.compile("[a-z]{3,}")
_FIXED_COMMAND = re.compile("`([^`]*)`")


class ReaderWording(Wording):
    """Times are the reader's own: `{time}` is `Sat 16 Jan, 09:30 (London)`, and `{time:short}` is `Sat 09:30`."""

    def __init__(
        self,
        zone: str | None = None,
        names: Mapping[Seat, str] | None = None,
        viewer: Seat | None = None,
        translations: Translations = NO_TRANSLATIONS,
        spelled: Callable[[str, str], str] | None = None,
    ) -> None:
        super().__init__(names, viewer)
        self.zone = zone or "UTC"
        self.translations = translations
        self.language = translations.language
        self._spelled = spelled

    def template(self, message: Message, form: str = "") -> str:
        """A catalogue keeps commands in English, so that they cannot drift from what Seapost reads."""
        translated = self.translations.template(message, form)
        if translated is None:
            return super().template(message)
        return _FIXED_COMMAND.sub(
            lambda found: found[0] if "{" in found[1] else f"`{self.command(found[1])}`", translated
        )

    def command(self, text: str) -> str:
        return self._spelled(text, self.language) if self._spelled else text

    def seat(self, seat: Seat) -> str:
        """Only in English can "you" stand where a name does, with the same verb."""
        if self.language == ENGLISH:
            return super().seat(seat)
        return self.text(self.names.get(seat) or colour(seat))

    def plain(self, value: str | float, format_spec: str) -> str:
        if isinstance(value, str) and value in STAND_INS:
            return self.text(STAND_INS[value])
        if format_spec == ",":
            return format_decimal(value, locale=self.language)
        return format(value, "" if _GRAMMATICAL_FORM.fullmatch(format_spec) else format_spec)

    def conjoined(self, words: Sequence[str], last: str) -> str:
        locale = "en_GB" if self.language == ENGLISH else self.language  # which has no comma before "and"
        return format_list(words, "or" if last == "or" else "standard", locale)

    def duration(self, length: timedelta, form: str = "") -> str:
        """Babel knows no grammatical forms, so those come from the catalogue."""
        if form:
            return super().duration(length, form)
        count, unit = in_one_unit(length)
        return format_unit(count, f"duration-{unit}", format="0", locale=self.language)

    def day(self, day: date) -> str:
        return self._date(day, "yMMMd")

    def instant(self, instant: datetime, format_spec: str) -> str:
        local = instant.astimezone(ZoneInfo(self.zone))
        if format_spec != "short":
            return f"{self._date(local.date(), 'MMMEd')}, {local:%H:%M} ({zone_name(self.zone, self.language)})"
        is_near = (instant - now()).days < DAYS_A_WEEKDAY_IS_CLEAR
        return f"{self._date(local.date(), 'E')} {local:%H:%M}" if is_near else self._date(local.date(), "MMMd")

    def _date(self, day: date, skeleton: str) -> str:
        if self.language == ENGLISH:
            return format_date(day, _ENGLISH_DATES[skeleton], ENGLISH)
        return format_skeleton(skeleton, day, locale=self.language)


def wording_in(
    language: str, zone: str | None = None, names: Mapping[Seat, str] | None = None, viewer: Seat | None = None
) -> ReaderWording:
    if language == ENGLISH:
        return ReaderWording(zone, names, viewer)
    return ReaderWording(zone, names, viewer, runtime().translations_of(language), runtime().spelled)


def with_params_replaced(message: Message, replace: Callable[[Param], Param]) -> Message:
    """Each parameter passes through `replace`, those of inner messages and lists too."""

    def replaced(value: Param) -> Param:
        if isinstance(value, Message):
            return with_params_replaced(value, replace)
        if isinstance(value, Listing):
            return Listing(map(replaced, value.items), value.style, value.most)
        return replace(value)

    return message.with_params(**{name: replaced(value) for name, value in message.params.items()})


def lines_of(paragraph: Message) -> Iterator[Message]:
    """Only a list in the style "lines" breaks a line: a line break in a user's words never does."""
    listing = paragraph.params["text"] if paragraph.is_verbatim else None
    if isinstance(listing, Listing) and listing.style == "lines":
        for item in listing.items:
            yield from lines_of(verbatim(item))
    else:
        yield paragraph


def percent(share: float) -> Message:
    return Message("{number}%", number=round(100 * share))


def one_line(text: object) -> str:
    return " ".join(without_invisibles(str(text)).split())


def zone_name(zone: str, language: str = ENGLISH) -> str:
    """`London`, or `UTC+2` for `Etc/GMT-2`, whose sign is the other way round."""
    if fixed := re.fullmatch(r"Etc/GMT([+-])([1-9]\d?)", zone):
        return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}"
    if zone.startswith("Etc/") or zone == "UTC":
        return "UTC"
    if language == ENGLISH:
        return zone.rpartition("/")[2].replace("_", " ")
    return get_timezone_location(zone, language, return_city=True)

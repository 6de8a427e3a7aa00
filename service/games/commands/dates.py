"""A day as people write it: `2027-01-05`, `5 January 2027` or `Jan 5th`."""

import re
from collections.abc import Iterator, Sequence

from rules import Refusal
from rules.language.slots import Context
from rules.state.message import Message
from service.base.runtime import now
from service.games.reading.meanings.days import next_such_day

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

_MOST_WORDS = 5
_DAY = r"(?P<day>[0-9]{1,2})(?: (?:st|nd|rd|th))?"
_MONTH = r"(?P<month>[a-z]{3,9})"
_YEAR = r"(?P<year>[0-9]{4})"
_SPELLINGS = [
    re.compile(rf"{spelling}(?!\S)")
    for spelling in (
        rf"{_YEAR} (?P<month>[0-9]{{1,2}}) {_DAY}",
        rf"{_DAY}(?: of)? {_MONTH}(?: {_YEAR})?",
        rf"{_MONTH} {_DAY}(?: {_YEAR})?",
    )
]
_THREE_NUMBERS = re.compile(r"[0-9]+ [0-9]+ [0-9]+")


def read_date(words: Sequence[str], at: int, context: Context) -> Iterator[tuple[str, int]]:
    """`5/1/2027` is refused, since countries differ on which number is the month."""
    typed = " ".join(words[at : at + _MOST_WORDS])
    for spelling in _SPELLINGS:
        if (found := spelling.match(typed)) and (month := _month(found["month"])):
            year = int(found["year"]) if found["year"] else None
            day = next_such_day(context.today or now().date(), month, int(found["day"]), year)
            if day is None:
                raise _bad_date()
            yield day.isoformat(), at + len(found[0].split())
            return
    if _THREE_NUMBERS.match(typed):
        raise _bad_date()


def _month(word: str) -> int | None:
    if word.isdigit():
        return int(word)
    return next((number for number, name in enumerate(_MONTHS, 1) if name.startswith(word)), None)


def _bad_date() -> Refusal:
    return Refusal(
        "bad_date", Message("Write a day of the calendar, as in `away until 2027-01-05` or `away until 5 January`.")
    )

"""Days away, with the date as each country writes it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from service.games.reading.meanings.meaning import Meaning, those_true
from service.games.reading.outlook import Outlook
from service.games.reading.sentences.requests import Request
from service.games.reading.words.tokens import Token, Words
from service.games.reading.words.vocabulary import language_file

_MOST_DAYS = 366
_SOON = timedelta(weeks=4)


def away(request: Request, outlook: Outlook) -> Iterator[Meaning]:
    words, today = request.words, outlook.situation.today
    if not words.has("away", "return", "until", "date", "month"):
        return
    marks = [at for at, token in enumerate(words) if token.has("until", "return")]
    month_first = language_file(outlook.situation.language).get("month_may_come_first", False)
    days = next(filter(None, (_days(Words(words[at:]), today, month_first) for at in [*reversed(marks), 0])), [])
    options = [option for day in days if day > today for option in outlook.commands(f"away until {day}")]
    is_dated = words.has("date", "month") or len(words.having("number")) > 1
    starts_later = len(words.having("month", "weekday", "date", "tomorrow")) > 1 and words.has("from")
    is_guess = starts_later or not (is_dated or words.has("away"))  # "back in ten" counts minutes
    yield Meaning(options, notes=those_true(dated=is_dated), is_guess=is_guess)


def _days(words: Words, today: date, month_first: bool) -> list[date]:
    """The days that the first date among the words may be."""
    numbers = [number for token in words if (number := _number(token))]
    year = next((number for number in numbers if number >= today.year), None)
    months = [at for at, token in enumerate(words) if token.has("month") and _day_beside(words, at)]
    if words.has("date"):
        year, month, day = map(int, words.values("date")[0].split("-"))
        found = [next_such_day(today, month, day, year)]
    elif months:
        found = [next_such_day(today, int(words[months[0]].cues["month"]), _day_beside(words, months[0]), year)]
    elif len(numbers) > 1:
        orders = [numbers[1::-1], numbers[:2]][: 1 + month_first]
        found = [next_such_day(today, month, day, year) for month, day in orders]
        found = found if year else [day for day in found if day and day - today < _SOON] or found
        found = found if len(numbers) == 2 + bool(year) or words.has("from") else []
    else:
        return _days_ahead(words, numbers, today)
    return [day for day in dict.fromkeys(found) if day]


def _days_ahead(words: Words, numbers: list[int], today: date) -> list[date]:
    """`for a week`, `the 5th`, `Monday`, `tomorrow`."""
    coming = [today + timedelta(days=ahead) for ahead in range(1, 32)]
    if words.has("span"):
        length = int(words.values("span")[0]) * (numbers[0] if numbers else 1)
        return [today + timedelta(days=length)] if length < _MOST_DAYS else []
    if numbers:
        return [day for day in coming if day.day == numbers[0]][:1]
    if words.has("weekday"):
        return [day for day in coming if day.isoweekday() == int(words.values("weekday")[0])][: 1 + words.has("next")]
    return coming[:1] if words.has("tomorrow") else []


def _number(token: Token) -> int:
    written = token.cues.get("number") or token.cues.get("ordinal", "")
    return int(written) if written.isdigit() else 0


def _day_beside(words: Words, at: int) -> int:
    near = [*reversed(words[max(0, at - 3) : at]), *words[at + 1 : at + 3]]
    return next((day for day in map(_number, near) if 1 <= day <= 31), 0)


def next_such_day(today: date, month: int, day: int, year: int | None = None) -> date | None:
    """With no year, the next time that it comes."""
    for each in [today.year, today.year + 1] if year is None else [year]:
        with suppress(ValueError):
            if year is not None or date(each, month, day) >= today:
                return date(each, month, day)
    return None

"""The terms of a seek or a league as people type them: `classic, 4 players, 1 day, unrated`."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rules.language.words import NUMBER_WORDS
from rules.state.message import CommandText, Message
from service.base.errors import Invalid
from service.base.languages import LANGUAGES
from service.base.scenario_texts import scenario_name
from service.base.wording import wording_in
from service.games.models import Pace
from service.games.reading.words.tokens import folded
from service.games.reading.words.vocabulary import language_file, languages
from service.scenarios.catalogue import shipped_list

MAX_LENGTH = 300
LIKENESS = 0.85  # of a name with a slip in it

_SECONDS = {"minutes": 60, "hours": 3600, "days": 86400, "weeks": 7 * 86400}
_DAYS = {"days": 1, "weeks": 7}
_UNIT = "|".join(_SECONDS)
_WORD = re.compile(r"[0-9]{1,6}|[^\W\d_]+")


@dataclass(frozen=True)
class Terms:
    """None is what was not said."""

    scenario: str | None = None
    players: int | None = None
    games_each: int | None = None
    turn_seconds: float | None = None
    pace: str | None = None
    rated: bool | None = None
    least_reliability: float | None = None
    bots_after_days: int | None = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


# Tried in this order, on words that `_in_english` has put into English.
_PHRASES: dict[str, Callable[[re.Match[str]], dict[str, Any]]] = {
    r"not bots": lambda found: {},
    r"bots after (\d+) (days|weeks)": lambda found: {"bots_after_days": int(found[1]) * _DAYS[found[2]]},
    r"bots": lambda found: {"bots_after_days": 3},
    rf"(?:(\d+) )?({_UNIT})": lambda found: {"turn_seconds": int(found[1] or 1) * _SECONDS[found[2]]},
    r"(\d+) players": lambda found: {"players": int(found[1])},
    r"(\d+) games": lambda found: {"games_each": int(found[1])},
    r"tables (\d+)": lambda found: {"players": int(found[1])},
    r"reliability (\d+)|(\d+) reliability": lambda found: {"least_reliability": int(found[1] or found[2]) / 100},
    r"not rated|unrated": lambda found: {"rated": False},
    r"rated": lambda found: {"rated": True},
    r"brisk": lambda found: {"pace": Pace.BRISK},
    r"([2-6])": lambda found: {"players": int(found[1])},
}


def read_terms(typed: str, allowed: Collection[str], example: str) -> Terms:
    """Nothing is passed over: a word that means nothing here, or a term that is given twice, is refused."""
    if len(typed) > MAX_LENGTH:
        raise _unreadable(typed, example)
    scenario, words = _scenario_in(_WORD.findall(folded(typed)))
    _expect_whole_numbers(words, example)
    text, terms = _in_english(words), Terms(scenario)
    for phrase, meaning in _PHRASES.items():
        if found := re.search(rf"\b(?:{phrase})\b", text):
            said = meaning(found)
            if not set(allowed) >= said.keys() or said.keys() & terms.given().keys():
                raise _unreadable(found[0], example)
            terms, text = replace(terms, **said), f"{text[: found.start()]},{text[found.end() :]}"
    if left := [word for word in text.replace(",", " ").split() if word not in ("tables", "players")]:
        raise _unreadable(" ".join(left), example)
    return terms


def are_terms(line: str) -> bool:
    """Whether a line of its own holds terms and nothing else."""
    try:
        return bool(read_terms(line, Terms.__dataclass_fields__, "").given())
    except Invalid:
        return False


def _expect_whole_numbers(words: list[str], example: str) -> None:
    """Punctuation is gone by now, so `2.5 days` would pass for two players and five days."""
    told = [word for word in words if _meanings().get(word) != "filler"]
    for before, first, second in zip(["", *told], told, told[1:], strict=False):
        if len(first) == 1 and first.isdigit() and second.isdigit() and _meanings().get(before) != "tables":
            raise _unreadable(f"{first} {second}", example)


def _in_english(words: list[str]) -> str:
    """Without fillers. An article counts only before a unit, as in `a day`, and `games` only after a number."""
    text = " ".join(_meanings().get(word, word) for word in words)
    text = re.sub(rf"\barticle ({_UNIT})\b", r"1 \1", text)
    return " ".join(re.sub(r"\b(filler|article|(?<!\d )games)\b", "", text).split())


def _unreadable(words: str, example: str) -> Invalid:
    message = Message(
        "We cannot make sense of “{words}” here. Write it like `{example}`.",
        words=words[:60],
        example=CommandText(example),
    )
    return Invalid("unreadable", message)


def _scenario_in(words: list[str]) -> tuple[str | None, list[str]]:
    """The longest run of words that names a shipped scenario in any language, and the words that are left."""
    names = _scenario_names()
    runs = [(at, at + length) for length in range(6, 0, -1) for at in range(len(words) - length + 1)]
    for start, end in runs:
        if slug := names.get("".join(words[start:end])):
            return slug, words[:start] + words[end:]
    for start, end in runs:
        is_unknown = all(word not in _meanings() for word in (words[start], words[end - 1]))
        if is_unknown and (alike := difflib.get_close_matches("".join(words[start:end]), names, 1, LIKENESS)):
            return names[alike[0]], words[:start] + words[end:]
    return None, words


@cache
def _scenario_names() -> dict[str, str]:
    """Slugs, by each name without its spaces. The grammar may have taken a first word such as `new` for a filler."""
    names = {}
    for listed in reversed(shipped_list()):
        spellings = [wording_in(language).text(scenario_name(listed)) for language in LANGUAGES]
        for spelling in (*spellings, listed.slug.removeprefix("new-"), listed.slug):
            names["".join(_WORD.findall(folded(spelling)))] = listed.slug
    return names


@cache
def _meanings() -> dict[str, str]:
    """Each language's words for the terms, in English."""
    meanings = {word: str(number) for word, number in NUMBER_WORDS.items()}
    for language in languages():
        for meaning, words in language_file(language).get("terms", {}).items():
            meanings |= dict.fromkeys(folded(words).replace(",", " ").split(), meaning)
    return meanings

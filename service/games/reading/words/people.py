"""The names of those at the table, in whatever form a language gives them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from service.games.reading.reading import Situation
from service.games.reading.words.tokens import Cues, folded, tokens_of
from service.games.reading.words.vocabulary import languages, vocabulary

_SAME_START = 4  # letters
SOMEONE = "?"  # the value of a `seat` cue when we cannot tell who is meant


def people_in(situation: Situation, language: str) -> dict[str, Cues]:
    """The cues of each word that names a player. A word that fits two of them names `SOMEONE`."""
    you = situation.view.you if situation.view else None
    people: dict[str, Cues] = {}
    for seat, name in [*((SOMEONE, name) for name in situation.other_names), *situation.names.items()]:
        for word, is_owner in _forms_of(name, language):
            cues = {"writer": ""} if seat == you else {"seat": seat}
            if people.get(word, cues).get("seat") != cues.get("seat"):
                cues = {"seat": SOMEONE}
            people[word] = {**cues, "owner": ""} if is_owner else cues
    return people


@lru_cache(maxsize=1024)
def _forms_of(name: str, language: str) -> tuple[tuple[str, bool], ...]:
    """Each form, and whether it is a possessive."""
    words = [token.typed for token in tokens_of(name) if token.word.isalpha() and len(token.word) > 1][:3]
    spellings = {spelling for word in words for each in languages() for spelling in vocabulary(each).spellings(word)}
    spellings |= _pet_names(spellings)
    rules = vocabulary(language).data["names"]
    forms: dict[str, bool] = {}
    for stem in (stem for spelling in sorted(spellings) for stem in _stems(spelling, rules["stems"])):
        forms |= {stem + ending: True for ending in rules["owner"].split()}
        forms |= {stem + ending: False for ending in rules["cases"].split()}
    return tuple((forms | dict.fromkeys(sorted(spellings), False)).items())


def _pet_names(spellings: set[str]) -> set[str]:
    """A player called Táta is also `tati` and `Dad`."""
    groups: dict[str, set[str]] = {}
    for language in languages():
        for relative, words in vocabulary(language).data["relatives"].items():
            groups.setdefault(relative, set()).update(folded(words).split())
    return {word for group in groups.values() if group & spellings for word in group}


def _stems(name: str, changes: list[list[str]]) -> Iterator[str]:
    yield name
    for ending, changed in changes:
        if name.endswith(ending) and len(name) > 2:
            yield name.removesuffix(ending) + changed


def nearest_name(word: str, people: Mapping[str, Cues], *, is_capital: bool) -> str | None:
    """A short form begins as the name does: Ondra for Ondřej, Zuzka for Zuzana, Kathi for Katharina."""
    length = _SAME_START - 1 if is_capital or len(word) < _SAME_START else _SAME_START
    if len(word) < length:
        return None
    found = [name for name, cues in people.items() if name[:length] == word[:length] and "owner" not in cues]
    is_clear = len({people[name].get("seat") for name in found}) == 1
    return found[0] if is_clear and len(word) <= max(map(len, found)) else None


def is_relative(word: str, language: str) -> bool:
    """`Dad` is somebody, even at a table where nobody has that name."""
    return word in _relatives(language)


@lru_cache(maxsize=16)
def _relatives(language: str) -> frozenset[str]:
    names = " ".join(vocabulary(language).data["relatives"].values()).split()
    return frozenset(form for name in names for form, _ in _forms_of(name, language))

"""A language's file, and looking words and phrases up in it. docs/plain-words.md explains the notation."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from itertools import product
from typing import Any

from babel.dates import get_month_names
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.language.words import is_typo_of
from service.games.reading.words.tokens import Cues, Token, folded

# A typo is mended only into a word that matters to the game.
_MENDED = {
    *("resource", "piece", "development", "deck", "robber", "word", "roll", "end", "done", "discard"),
    *("upgrade", "trade", "offer", "yes", "accept", "decline", "bank", "option", "turn", "build"),
    *("buy", "command", "auto", "toward", "between", "coast", "gold", "month", "card", "ordinal"),
}
NOUNS = frozenset({"piece", "resource", "development", "robber", "roll", "end", "deck", "upgrade", "discard"})
_ADDED = frozenset({"plural", "token", "relative"})  # these only add to what a word means
_SHORTEST_TYPO = 4
_LONG_WORD = 9  # from here on, two slips are mended


@dataclass
class _Node:
    """One word of a phrase."""

    cues: dict[str, str] = field(default_factory=dict)
    following: dict[str, "_Node"] = field(default_factory=dict)


class Vocabulary:
    def __init__(self, language: str) -> None:
        self.language = language
        self.data = language_file(language)
        self.forms: Mapping[str, list[str]] = {mark: each.split() for mark, each in self.data["endings"].items()}
        self._root = _Node()
        self._words: set[str] = set()
        self._stems: dict[str, list[str]] = {}  # each inflected word's entries
        self._mended: set[str] = set()
        self._nouns: set[str] = set()
        for name, entries in self.data["cues"].items():
            kind, _, value = name.partition(" ")
            for entry in entries.split(","):
                self._add(entry, kind, value)
        for width, context in product(("wide", "abbreviated"), ("format", "stand-alone")):
            for number, name in get_month_names(width, context, language).items():  # type: ignore[arg-type]
                if width == "wide" or not self.knows(folded(name.rstrip("."))):
                    self._add(name.rstrip("."), "month", str(number))

    def _add(self, entry: str, kind: str, value: str) -> None:
        for words in product(*map(self._alternatives, entry.split())):
            phrase = [word for word in words if word]
            self._add_phrase(phrase, {kind: value})
            if len(phrase) == 1 and phrase[0].endswith("~"):
                self._add_phrase([phrase[0][:-1] + "^"], {kind: value, "tense": ""})

    def _alternatives(self, part: str) -> list[str]:
        spellings = {""} if part.endswith("?") else set()
        for word in part.removesuffix("?").split("|"):
            spellings |= {word.lower()} if word.startswith("=") else self.spellings(word)
        return sorted(spellings)

    def spellings(self, word: str) -> set[str]:
        """As it is typed without accents: `würfel` as `wurfel` or `wuerfel`."""
        return {folded(word), folded(word.lower().translate(self._written_out))}

    @cached_property
    def _written_out(self) -> dict[int, str]:
        return str.maketrans(self.data.get("written_out", {}))

    def _add_phrase(self, phrase: Sequence[str], cues: Cues) -> None:
        node = self._root
        for key in phrase:
            node = node.following.setdefault(key, _Node())
            words = self._inflected(key)
            if key[-1] in self.forms:
                for word in words:
                    if key not in self._stems.setdefault(word, []):
                        self._stems[word].append(key)
            self._words.update(words)
            if (
                len(phrase) == 1
                and not _MENDED.isdisjoint(cues)
                and key[-1] != "^"
                and len(key) - (key[-1] in self.forms) > 3
            ):
                self._mended.update(word for word in words if len(word) >= _SHORTEST_TYPO)
                self._nouns.update(words if not NOUNS.isdisjoint(cues) else ())
        if phrase:
            node.cues.update(cues)

    def _inflected(self, key: str) -> list[str]:
        if key[-1] not in self.forms:
            return [folded(key.removeprefix("="))]
        return [form.replace("-", key[:-1]) for form in self.forms[key[-1]]]

    def knows(self, word: str) -> bool:
        return word in self._words

    def cues_of_word(self, word: str) -> Cues:
        found = self.phrase_at([Token(word, word, 0, 0, {})], 0)
        return found[0] if found else {}

    def is_of_the_game(self, word: str) -> bool:
        return not _MENDED.isdisjoint(self.cues_of_word(word))

    def phrase_at(self, tokens: Sequence[Token], at: int) -> tuple[Cues, int] | None:
        """The cues of the longest phrase that starts here, and where it ends."""
        found = None
        nodes = [self._root]
        for end in range(at, len(tokens)):
            keys = ["=" + tokens[end].typed.lower(), tokens[end].word, *self._stems.get(tokens[end].word, ())]
            steps = [(key, node.following[key]) for key in keys for node in nodes if key in node.following]
            if not steps:
                break
            nodes = [node for _, node in steps]
            if cues := self._cues_of([step for step in steps if step[1].cues]):
                found = cues, end + 1
        return found

    def _cues_of(self, steps: Sequence[tuple[str, _Node]]) -> Cues:
        """A word that is written out wins over a stem that happens to fit it."""
        if steps and steps[0][0][-1] not in self.forms and not _ADDED.issuperset(steps[0][1].cues):
            steps = [step for step in steps if step[0] == steps[0][0]]
        steps = [step for step in steps if step[0][-1] != "^"] or steps
        return {kind: value for _, node in steps for kind, value in node.cues.items()}

    def mended(self, word: str) -> Iterator[str]:
        """The game's words that are a slip away."""
        slips = 1 if len(word) < _LONG_WORD else 2
        matches = process.extract(word, self._by_length.get(len(word), ()), scorer=OSA.distance, score_cutoff=slips)
        for match, distance, _ in matches:
            if distance == matches[0][1] and _is_likely(word, match, is_noun=match in self._nouns):
                yield match

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        words = sorted(self._mended)
        return {length: [word for word in words if abs(len(word) - length) <= 2] for length in range(3, 24)}


def _is_likely(typed: str, word: str, *, is_noun: bool) -> bool:
    """Most words that differ by a letter are other words rather than slips, above all among verbs."""
    if len(typed) < _SHORTEST_TYPO:
        return word == typed + typed[-1] or (is_noun and (typed[0], typed[-1]) == (word[0], word[-1]))
    if typed.replace("y", "i") == word.replace("y", "i"):
        return True
    if is_typo_of(f" {typed}", f" {word}", likely=True):  # the spaces let the first letter slip, too
        return is_noun or typed[0] == word[0]
    if len(typed) > _SHORTEST_TYPO + 1:
        return is_noun and typed[0] == word[0]
    same_start = 1 if len(typed) < len(word) else 2
    return is_noun and typed[:same_start] == word[:same_start] and len(typed) != len(word)


@cache
def languages() -> tuple[str, ...]:
    names = (file.name for file in files("service.games.reading").joinpath("languages").iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


@cache
def language_file(language: str) -> Mapping[str, Any]:
    return tomllib.loads(files("service.games.reading").joinpath(f"languages/{language}.toml").read_text("utf-8"))


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)

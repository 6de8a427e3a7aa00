"""Commands as each language writes them, and back. A language's file pairs the two spellings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from babel import Locale

from service.games.reading.words.tokens import folded
from service.games.reading.words.vocabulary import language_file, languages

ENGLISH = "en"
_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")
_QUOTE_MARKS = '"„“”«»'
_LONGEST = 200  # of a command, but for its text
_PATTERNS = {
    "place": r"[a-z][0-9]{1,2}(?:\.[0-9]{1,2})?",
    "number": r"[0-9]{1,6}",
    "date": r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
    "address": r"\S{1,64}@\S{1,255}",
    "word": r"[^\W\d_]{1,30}",
    "text": r".+",
    "move": r".+",
}


@dataclass
class _Pair:
    """Turns a command that matches `source` into the other language."""

    source: str
    template: str
    kinds: Mapping[str, str]
    language: str
    into_english: bool

    @cached_property
    def opening(self) -> str:
        """Its first word. A pattern is slow to compile, so they are compared first."""
        return folded(self.source.split()[0].partition("{")[0])

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return _compiled(self.source, self.kinds, self.language, self.into_english)


def spelled(commands: str, language: str) -> str:
    """`commands` as that language writes them. They read back to exactly those commands."""
    if language == ENGLISH or language not in languages():
        return commands
    lines = (_translated(line, language, into_english=False) for line in commands.split("\n"))
    return "\n".join("; ".join(found or typed for typed, found in line) for line in lines)


def as_english(line: str) -> str:
    """The line with its commands in English, whichever language spells them; otherwise the line itself."""
    return next(filter(None, (_in_english(line, language) for language in languages() if language != ENGLISH)), line)


def _in_english(line: str, language: str) -> str | None:
    """The line's commands, if it has any that are spelt as that language writes them."""
    pieces = list(_translated(_unwrapped(line), language, into_english=True))
    return "; ".join(found or typed for typed, found in pieces) if any(found for _, found in pieces) else None


def _unwrapped(line: str) -> str:
    """Without a bullet, or quotation marks around it."""
    line = line.strip().lstrip("*•- ")
    return line[1:].removesuffix(".").rstrip(_QUOTE_MARKS) if line[:1] and line[0] in _QUOTE_MARKS else line


def _translated(line: str, language: str, *, into_english: bool) -> Iterator[tuple[str, str | None]]:
    """Each command as it was given, and its translation. One that takes a text takes the rest of the line."""
    pieces = line.split(";")
    for at, piece in enumerate(map(str.strip, pieces)):
        found = _command(piece, language, into_english)
        if found and found[1]:
            rest = ";".join(pieces[at:]).strip()
            yield rest, found[0] + rest[len(piece) :]
            return
        yield piece, found[0] if found else None


def _command(typed: str, language: str, into_english: bool) -> tuple[str, bool] | None:
    """The translation, and whether it ends in a text."""
    opening = folded(typed[:_LONGEST])
    for pair in (pair for pair in _pairs(language, into_english) if opening.startswith(pair.opening)):
        has_text = "text" in pair.kinds.values()
        match = pair.pattern.fullmatch(typed) if has_text or len(typed) <= _LONGEST else None
        if match:
            values = {name: _value(match[name], kind, language, into_english) for name, kind in pair.kinds.items()}
            return pair.template.format_map(values), has_text
    return None


def _value(typed: str, kind: str, language: str, into_english: bool) -> str:
    if kind == "move":
        found = _command(typed, language, into_english)
        return found[0] if found else typed
    if kind not in ("cards", "resources", "seat", "word"):
        return typed
    words = typed.replace(",", " ").split()
    if into_english:
        return " ".join(_english_words(language).get(folded(word), word) for word in words)
    counts = [int(word) if word.isdigit() else 1 for word in ["1", *words]]
    return " ".join(_local_word(word, count, language) for word, count in zip(words, counts, strict=False))


def _local_word(word: str, count: int, language: str) -> str:
    forms = language_file(language)["values"].get(word, word)
    return str(forms if isinstance(forms, str) else forms.get(Locale(language).plural_form(count), forms["other"]))


@cache
def _english_words(language: str) -> dict[str, str]:
    values = language_file(language)["values"].items()
    return {
        folded(form): word for word, forms in values for form in ([forms] if isinstance(forms, str) else forms.values())
    }


@cache
def _pairs(language: str, into_english: bool) -> list[_Pair]:
    pairs = []
    for english, local in language_file(language).get("commands", {}).items():
        kinds = {name: kind or name for name, kind in _SLOT.findall(english)}
        english_template = _SLOT.sub(r"{\1}", english)
        for each in [local] if isinstance(local, str) else local:  # the first is written, and all are read
            source, target = (each, english_template) if into_english else (english_template, each)
            pairs.append(_Pair(source, target, kinds, language, into_english))
    return pairs


def _compiled(template: str, kinds: Mapping[str, str], language: str, is_local: bool) -> re.Pattern[str]:
    values = language_file(language)["values"]
    known = [form for each in values.values() for form in ([each] if isinstance(each, str) else each.values())]
    word = "(?:" + "|".join(map(_loosely, known if is_local else values)) + ")"
    slots = {
        **_PATTERNS,
        "cards": rf"[0-9]{{1,6}} {word}(?:,? [0-9]{{1,6}} {word}){{0,4}}",
        "resources": rf"{word}(?:,? {word}){{0,11}}",
        "seat": word,
    }
    parts = [
        f"(?P<{slot[1]}>{slots[kinds[slot[1]]]})" if (slot := _SLOT.fullmatch(part)) else _loosely(part)
        for part in template.split()
    ]
    return re.compile(" +".join(parts) + (r"\.?" if is_local else ""), re.IGNORECASE)


def _loosely(word: str) -> str:
    """A pattern that takes the word with or without its accents."""
    return "".join(re.escape(each) if each.isascii() else f"(?:{each}|{folded(each)})" for each in word)

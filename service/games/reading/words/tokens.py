"""Cutting a line into words, numbers, places and marks."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

Cues = Mapping[str, str]  # each kind of cue, with its value or ""

_TOKEN = re.compile(
    r"""(?P<link>(?:https?://|www\.)\S+|[\w.+-]{1,64}@[\w.-]+)
    |(?P<date>\b[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}\b)
    |(?P<ratio>\b[234]\ ?:\ ?1\b)
    |(?P<times>(?:\bx|×)\ ?[0-9]{1,2}\b(?![.,][0-9])|\b[0-9]{1,2}\ ?(?:x\b|×))
    |(?P<place>\b(?P<row>[a-z](?=[0-9])|[b-hj][ -]|[a-z]\ (?=[0-9]{1,2}\.[0-9]{1,2}\b(?!\.)(?!\ ?[0-9])))
        (?P<column>[0-9]{1,3})
        (?:(?:\ ?[./-]\ ?|[,:_ ]|,\ (?=[0-9]{1,2}\ ?(?:$|[.,!])))(?P<hour>1[0-2]|[1-9]))?(?![0-9]))
    |(?P<face>[:;]-?(?:[()]+|[dp]\b)|<3|(?<=\ )[1-9]\))
    |(?P<number>[0-9]+)
    |(?P<word>\b(?:[^\W\d_]\.){2,4}|[^\W\d_]+(?:['’´`][^\W\d_]+)?)
    |(?P<star>(?<=\ )\*(?=\w[^*]{0,60}$))
    |(?P<arrow>[-=]{0,2}>|[→➡])
    |(?P<pause>\.{2,}|[,;:()–—…]|(?<=\ )-+(?=\ ))
    |(?P<stop>[.!?]+)
    |(?P<sign>[+&@\#]|[\u2190-\u2bff\U0001f000-\U0001f3fa\U0001f400-\U0001faff])""",
    re.VERBOSE | re.IGNORECASE,
)
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_LONGEST_NUMBER = 4
_STEM_LENGTH = 6
_NAMES = ("number", "resource", "terrain", "place", "seat", "writer", "word", "month")


class Token(NamedTuple):
    word: str  # folded; empty for a mark or a place
    typed: str
    start: int
    end: int
    cues: Cues
    is_guess: bool = False  # a mended typo, or a word of another language

    def has(self, *kinds: str) -> bool:
        return not self.cues.keys().isdisjoint(kinds)

    @property
    def kind(self) -> str:
        """Its chief cue, or `?` for a word that we do not know."""
        return next(iter(self.cues), "?")

    @property
    def stem(self) -> str:
        """Enough of a word to know it in its other forms. Empty if it only names something in this game."""
        return "" if self.has(*_NAMES) else self.word[:_STEM_LENGTH]

    def tagged(self, **cues: str) -> "Token":
        return self._replace(cues=cues)


class Words(tuple[Token, ...]):
    """A stretch of tokens, and what cues it holds."""

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(kind for token in self for kind in token.cues)

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def having(self, *kinds: str) -> "Words":
        return Words(token for token in self if token.has(*kinds))

    def without(self, *kinds: str) -> "Words":
        return Words(token for token in self if not token.has(*kinds))

    def values(self, kind: str) -> list[str]:
        """Each once, in the order of the text."""
        return list(dict.fromkeys(token.cues[kind] for token in self if kind in token.cues))

    @property
    def unknown(self) -> int:
        return sum(not token.cues or "other" in token.cues for token in self)


def folded(text: str) -> str:
    """Without case, accents and apostrophes."""
    apart = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in apart if not unicodedata.combining(letter) and letter not in "'’´`")


def unstretched(word: str) -> list[str]:
    """What `yesss` or `goood` may stand for."""
    return [_STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word), word.rstrip(word[-1]) + word[-1]]


def tokens_of(line: str, offset: int = 0) -> Iterator[Token]:
    """Only what needs no language is tagged."""
    for match in _TOKEN.finditer(line):
        kind, typed = match.lastgroup, match[0]
        word = folded(typed).replace(".", "") if kind in ("word", "sign", "number") else ""
        yield Token(word, typed, offset + match.start(), offset + match.end(), _cues_of(match))


def _cues_of(match: re.Match[str]) -> Cues:
    typed = match[0]
    match match.lastgroup:
        case "place":
            hour = f".{match['hour']}" if match["hour"] else ""
            return {"place": f"{match['row'][0].upper()}{int(match['column'])}{hour}"}
        case "number" if len(typed) <= _LONGEST_NUMBER:
            return {"number": str(int(typed))}
        case "times":
            return {"number": str(int(re.sub(r"\D", "", typed))), "times": "before" if typed[0].isdigit() else "after"}
        case "ratio":
            return {"ratio": typed[0]}
        case "date":
            return {"date": typed}
        case "star":
            return {"correction": ""}
        case "arrow":
            return {"for": "", "to": ""}
        case "pause" | "face":
            return {"pause": ""}
        case "stop":
            return {"stop": "?" if "?" in typed else ""}
    return {}

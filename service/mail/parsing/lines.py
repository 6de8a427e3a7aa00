"""The lines of a reply, whether it came as text or as HTML."""

import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

# Reading stops at either limit. Both are far beyond a real reply with its quote.
MAX_LINES = 4000
MAX_CHARACTERS = 200_000
# A line's start shows what it is, so only that much is examined.
STUDIED_LENGTH = 400


class LineRole(Enum):
    UNMARKED = auto()
    QUOTED = auto()  # marked as a quote, as by `>` or <blockquote>
    BUTTON = auto()  # one of our ready-made commands


@dataclass(frozen=True)
class BodyLine:
    text: str
    role: LineRole = LineRole.UNMARKED
    in_signature: bool = False  # as the mail program marks it, though people type there too

    @cached_property
    def plain(self) -> str:
        """The line's opening in lower case, without what a keyboard or an editor adds."""
        return " ".join(_simplified(self.text.strip()[:STUDIED_LENGTH]).split())[:STUDIED_LENGTH]

    @property
    def is_blank(self) -> bool:
        return self.role is LineRole.UNMARKED and not self.plain


def _simplified(text: str) -> str:
    if text.isascii():
        return text.lower()
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()[: len(text) + 20]  # a ligature can make 18 of them

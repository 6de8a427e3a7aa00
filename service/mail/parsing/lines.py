"""The lines of a reply, whether it came as text or as HTML."""

import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

# Reading stops at either limit. Both are far beyond a real reply with its quote.
MAX_LINES = 4000
MAX_CHARACTERS = 200_000
# What a line is shows in its opening, so no more of it is studied.
STUDIED_LENGTH = 400


class Role(Enum):
    UNMARKED = auto()
    QUOTED = auto()  # marked as a quote, as by `>` or <blockquote>
    BUTTON = auto()  # one of our ready-made commands


@dataclass(frozen=True)
class Line:
    text: str
    role: Role = Role.UNMARKED
    in_signature: bool = False  # says the program; but people type there too

    @cached_property
    def plain(self) -> str:
        """The line's opening in lower case, without what a keyboard or an editor adds."""
        return " ".join(_simplified(self.text.strip()[:STUDIED_LENGTH]).split())[:STUDIED_LENGTH]

    @property
    def is_blank(self) -> bool:
        return self.role is Role.UNMARKED and not self.plain


def _simplified(text: str) -> str:
    if text.isascii():
        return text.lower()
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()[: len(text) + 20]  # one ligature can make 18 letters

"""Finding our first line in a reply, in any language, however it was wrapped, spaced or decoded."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate

from service.mail.marker import MARKERS

_NOT_A_TO_Z = re.compile("[^a-z]+")


def _bare(text: str) -> str:
    return _NOT_A_TO_Z.sub("", text.lower())


def _pattern(marker: str) -> str:
    """On its way an accented letter may lose its accent, or become other characters, which `_bare` drops."""
    return "".join(_bare(letter) or _optional(_bare(unicodedata.normalize("NFD", letter))) for letter in marker)


def _optional(letter: str) -> str:
    return f"{letter}?" if letter else ""


_MARKER = re.compile("|".join(map(_pattern, MARKERS)))
MARKER_OPENING = re.compile("|".join(r"\W{1,9}".join(marker.split()[:3]) for marker in MARKERS), re.I)


def marker_line(texts: list[str]) -> int | None:
    """The line in which it starts."""
    bare = [_bare(text) for text in texts]
    found = _MARKER.search("".join(bare))
    return bisect_right(list(accumulate(map(len, bare))), found.start()) if found else None

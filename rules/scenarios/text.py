"""From the bytes of a file that someone typed to a TOML table."""

import codecs
import re
import tomllib
from collections.abc import Iterable
from typing import Any

from rules.frame.options import Problem

MAX_SOURCE_LENGTH = 200_000

_ODD_SPACES = re.compile(r"[^\S\n\t ]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u200e\u200f\x1a]")
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_ENDLESS_KEY = re.compile(r"(?:\.[ \t]*+(?:[\w-]++|\"[^\"\n]*+\"|'[^'\n]*+')[ \t]*+){50}")


class ScenarioError(ValueError):
    """A scenario that cannot be played, with every problem that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark; failing that, the Western Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data[:200].count(0) > len(data[:200]) / 4:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def tidy(source: str) -> str:
    """Plain line ends and spaces. Line numbers stay as an editor shows them."""
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", re.sub(r"\r+\n|\r", "\n", source)))


def without_fence(text: str) -> str:
    """Blank the ``` lines that come along when a file is copied out of a chat or a manual."""
    return re.sub(r"(?m)^[ \t]*+```\w*+[ \t\r]*+$", "", text)


def expect_text(source: str) -> None:
    if len(source) > MAX_SOURCE_LENGTH:
        message = f"The file has {len(source):,} characters; a scenario has at most {MAX_SOURCE_LENGTH:,}."
        raise ScenarioError([Problem((), message)])
    if re.search("[\ud800-\udfff]", source):
        raise ScenarioError([Problem((), "The text holds broken characters. Save it again as UTF-8.")])


def parse_toml(source: str) -> dict[str, Any]:
    expect_text(source)
    if _ENDLESS_KEY.search(source):  # tomllib takes quadratic time on these
        raise ScenarioError([Problem((), "A key has too many parts. No key of a scenario has more than five.")])
    text = tidy(source)
    errors = []
    for attempt in (text, as_meant(text)):
        try:
            return tomllib.loads(attempt)
        except RecursionError:
            raise ScenarioError([Problem((), "The file nests its lists or tables too deeply.")]) from None
        except ValueError as error:
            errors.append(str(error))
    line = re.search(r"at line (\d+)", errors[-1])
    raise ScenarioError([Problem((), f"This is not valid TOML: {errors[-1]}.", int(line[1]) if line else None)])


def as_meant(text: str) -> str:
    """Undo what word processors and Python habits do to TOML. Tried only on a file that does not parse as it is."""
    straight = without_fence(text).translate(_STRAIGHT_QUOTES)
    return re.sub(r"(?im)(=[ \t]*)(true|false)(?=[ \t]*(?:[,}#]|$))", lambda m: m[1] + m[2].lower(), straight)

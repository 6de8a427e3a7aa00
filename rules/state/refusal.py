"""How the rules say no."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.state.message import Message, verbatim


class Refusal(Exception):
    """A command that cannot be read or is not allowed.

    `code` is stable. `sentence` is for people, in whichever language they read, and `message` is its English.
    """

    def __init__(self, code: str, message: Message | str) -> None:
        self.code = code
        self.sentence = verbatim(message)
        self.message = str(message)
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message


class Reason(NamedTuple):
    """A refusal that is not raised yet, and so is cheap enough to pass around while listing legal moves."""

    code: str
    message: str


def listing(words: Sequence[str], last: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short after `most`."""
    if len(words) > most:
        return f"{', '.join(words[:most])} {last} {len(words) - most} more"
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {plural or noun + 's'}"

"""Refusals, and two helpers for text that is only ever English."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.state.message import Listing, Message, Wording, sentences, verbatim


class Refusal(Exception):
    """A command that cannot be read or is not allowed.

    `code` is stable. `sentence` is for people, in whichever language they read, and `message` is its English.
    It is the `cause`, followed by any advice on what can be played instead.
    """

    def __init__(self, code: str, message: Message | str, advice: Message | None = None) -> None:
        self.code = code
        self.cause = verbatim(message)
        self.sentence = sentences(self.cause, advice)
        self.message = str(self.sentence)
        super().__init__(code, self.message)

    def __str__(self) -> str:
        return self.message


class Reason(NamedTuple):
    """A refusal that is not raised yet, and so is cheap enough to pass around while listing legal moves."""

    code: str
    message: Message


def listing(words: Sequence[str], last: Literal["and", "or"] = "and", most: int = 8) -> str:
    """`a, b and c`, cut short after `most`. English only: for diagnostics and the dashboard."""
    return Wording().text(Listing(words, last, most))


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 card`, `2 cards`. English only: for diagnostics and the dashboard."""
    return f"{count} {noun}" if count == 1 else f"{count} {plural or noun + 's'}"

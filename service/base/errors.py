"""Errors that a person or a client can do something about."""

from collections.abc import Collection
from typing import Any

from rules import Refusal
from rules.frame.options import did_you_mean
from rules.state.message import Message, sentences


def unknown_word(report: Message, word: str, known: Collection[str]) -> Message:
    """`report` says what `{word}` is not. Advice follows it."""
    return sentences(report.with_params(word=word[:60]), did_you_mean(word, known))


class Failure(Refusal):
    """A refusal that HTTP has a `status` for. Inside a command it counts like any other refusal."""

    status = 400

    def __init__(self, code: str, message: Message | str, **details: Any) -> None:
        super().__init__(code, message)
        self.details = details


class Unauthorised(Failure):
    status = 401


class Forbidden(Failure):
    status = 403


class NotFound(Failure):
    status = 404


class Conflict(Failure):
    status = 409


class Stale(Failure):
    status = 412


class Invalid(Failure):
    status = 422


class TooMany(Failure):
    """`details` holds `retry_after`, in seconds."""

    status = 429

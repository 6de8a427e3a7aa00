"""Errors that a person or a client can do something about."""

from typing import Any

from rules import Refusal
from rules.state.message import Message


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

"""Failures that a person or a client can do something about."""

from typing import Any


class Failure(Exception):
    """`code` is stable, `message` names the cause, and `status` is what HTTP calls it."""

    status = 400

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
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

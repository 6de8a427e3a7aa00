"""Holding the request at hand."""

from flask import request

from service.accounts.api_tokens import caller_with
from service.api.access import caller
from service.games.waiters import Count, hold_request_of


def hold_request(count: Count, key: str | int, *, above: int, seconds: float) -> None:
    """Hold it for the caller, and raise if their token has stopped working meanwhile."""
    hold_request_of(caller().user_id, count, key, above=above, seconds=seconds)
    caller_with(request.headers["Authorization"].split()[-1])

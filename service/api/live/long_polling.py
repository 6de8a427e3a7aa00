"""Holding the request at hand."""

from contextlib import nullcontext

from flask import current_app, request

from service.accounts.api_tokens import caller_with
from service.api.access import caller
from service.api.live.waiters import Count, Waiter, waiters_of
from service.base.database import db

STEP_ASIDE = "seapost.step_aside"  # from the server: a context in which another request may work in this one's stead


def hold_request(count: Count, key: str | int, *, above: int, seconds: float) -> None:
    """Rows that were loaded before it must be loaded again, and the right to see them checked again."""
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    waiter = Waiter(caller().user_id, count, key, above, has_left)
    db.session.close()
    with request.environ.get(STEP_ASIDE, nullcontext)():
        waiters_of(current_app).hold(waiter, seconds)
    caller_with(request.headers["Authorization"].split()[-1])  # raises if the token has stopped working meanwhile

"""Lets a page of any origin use the API. That is safe because only a token opens it, and never a cookie."""

from flask import Response, request

_SENT = "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match"
_EXPOSED = "Content-Disposition, ETag, Idempotency-Replayed, Location, Retry-After, WWW-Authenticate"


def preflight() -> Response | None:
    """A browser asks with no token. Every path gets a yes, so that the page can then read a 404 too."""
    if request.method != "OPTIONS":
        return None
    headers = {
        "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
        "Access-Control-Allow-Headers": _SENT,
        "Access-Control-Max-Age": "7200",
    }
    return Response(status=204, headers=headers)


def open_to_all_origins(response: Response) -> None:
    response.headers["Access-Control-Allow-Origin"] = "*"
    response.headers["Access-Control-Expose-Headers"] = _EXPOSED

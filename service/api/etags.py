"""A game's `ETag` is `"VERSION-HASH"`.

The hash covers all that the caller sees, so `If-None-Match` notices private changes too. `If-Match` asks only whether
the table has changed, so it compares the version.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from flask import Response

from service.api.problems import ApiFailure
from service.base.tokens import digest_of

_TAG = re.compile(r'(?:W/)?("?)(?P<version>[0-9]{1,15})(?:-[\w-]+)?\1')
_written = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def game_answer(game: Mapping[str, Any], outcome: Mapping[str, Any] | None = None) -> Response:
    """A game with its `ETag`, and in the same object the fields of `outcome`, which the tag does not cover."""
    written = body = _written(game)
    if outcome:
        # The two are joined as text, so that the game is written only once.
        body = f"{written.removesuffix('}')},{_written(outcome).removeprefix('{')}"
    return Response(f"{body}\n", mimetype="application/json", headers={"ETag": _tag(game, written)})


def tagged(response: Response, game: Mapping[str, Any]) -> Response:
    """For an answer that holds the game further in."""
    response.headers["ETag"] = _tag(game, _written(game))
    return response


def _tag(game: Mapping[str, Any], written: str) -> str:
    return f'"{game["version"]}-{digest_of(written)[:16]}"'


def versions_seen(if_match: str | None) -> list[int] | None:
    """The versions that the header names. None accepts any."""
    if if_match is None or if_match.strip() == "*":
        return None
    tags = [_TAG.fullmatch(part.strip()) for part in if_match.split(",")]
    versions = [int(tag["version"]) for tag in tags if tag]
    if not versions:
        raise ApiFailure("stale_version", "`If-Match` names no version. Send the game's `ETag` or its `version`.")
    return versions

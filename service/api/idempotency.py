"""Requests that are safe to send again: a change and its answer commit together, and a repeat gets that answer."""

import json
import zlib
from collections.abc import Callable

from flask import Response, request

from service.api.access import caller
from service.api.bodies import json_body
from service.api.language import answer_language
from service.api.problems import ApiFailure
from service.base.database import transactional
from service.base.idempotency import IdempotencyRecord, claim, earlier_use
from service.base.languages import ENGLISH
from service.base.tokens import digest_of


def once(key: str | None, act: Callable[[], Response], *, secret: str | None = None) -> Response:
    """Act in one transaction. If `act` raises, nothing has happened, so the key stays free.

    `secret` names a field of the answer that must not be stored. A repeat gets null for it.
    """
    if key is None:
        return transactional(act)()
    return _act_or_replay(caller().user_id, key, _request_digest(), act, secret)


def once_if_long(key: str | None, work: Callable[[], Response]) -> Response:
    """For work that changes next to nothing, and is too long to do while other writers wait."""
    if key is None:
        return work()
    if earlier := earlier_use(caller().user_id, key):
        return _replay(earlier, _request_digest())
    response = work()
    return once(key, lambda: response)


def _request_digest() -> str:
    return digest_of(json.dumps([request.method, request.path, json_body()], sort_keys=True))


@transactional
def _act_or_replay(
    user_id: int, key: str, request_digest: str, act: Callable[[], Response], secret: str | None
) -> Response:
    kept, is_first = claim(user_id, key)
    if not is_first:
        return _replay(kept, request_digest)
    response = act()
    body = json.dumps(response.get_json() | {secret: None}).encode() if secret else response.data
    kept.request_digest, kept.status = request_digest, response.status_code
    kept.headers, kept.body = dict(response.headers) | {"Content-Language": answer_language()}, zlib.compress(body)
    return response


def _replay(kept: IdempotencyRecord, request_digest: str) -> Response:
    if kept.request_digest != request_digest:
        detail = "This `Idempotency-Key` was first sent with another path or body. Use a new key for a new request."
        raise ApiFailure("idempotency_key_reused", detail)
    # A repeat gets the first answer, in the language that the first request asked for.
    headers = {"Content-Language": ENGLISH, **kept.headers, "Idempotency-Replayed": "true"}
    return Response(zlib.decompress(kept.body), kept.status, headers)

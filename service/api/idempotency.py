"""Requests that are safe to send again: a change and its answer commit together, and a repeat gets that answer."""

import json
import zlib
from collections.abc import Callable
from datetime import timedelta

from flask import Response, request
from sqlalchemy import delete

from service.api.access import caller
from service.api.bodies import json_body
from service.api.problems import ApiFailure
from service.base.database import db, transactional
from service.base.idempotency import IdempotencyRecord
from service.base.runtime import now
from service.base.tokens import digest_of

KEPT_FOR = timedelta(days=7)


def once(key: str | None, act: Callable[[], Response], *, secret: str | None = None) -> Response:
    """Act in one transaction. If `act` raises, nothing has happened, so the key stays free.

    `secret` names a field of the answer that must not be stored. A repeat gets null for it.
    """
    if key is None:
        return transactional(act)()
    return _act_or_replay(caller().user_id, digest_of(key), _request_digest(), act, secret)


def once_if_long(key: str | None, work: Callable[[], Response]) -> Response:
    """For work that changes next to nothing, and is too long to do while other writers wait."""
    if key is None:
        return work()
    earlier = db.session.get(IdempotencyRecord, (caller().user_id, digest_of(key)))
    if earlier and earlier.created_at >= now() - KEPT_FOR:
        return _replay(earlier, _request_digest())
    response = work()
    return once(key, lambda: response)


def _request_digest() -> str:
    return digest_of(json.dumps([request.method, request.path, json_body()], sort_keys=True))


@transactional
def _act_or_replay(
    user_id: int, key_digest: str, request_digest: str, act: Callable[[], Response], secret: str | None
) -> Response:
    db.session.execute(
        delete(IdempotencyRecord).filter_by(user_id=user_id).where(IdempotencyRecord.created_at < now() - KEPT_FOR)
    )
    if earlier := db.session.get(IdempotencyRecord, (user_id, key_digest)):
        return _replay(earlier, request_digest)

    # The key is claimed first. A twin request waits here, loses the race for the row, and runs again as a repeat.
    kept = IdempotencyRecord(user_id=user_id, key_digest=key_digest, request_digest=request_digest, created_at=now())
    db.session.add(kept)
    db.session.flush()
    response = act()
    body = json.dumps(response.get_json() | {secret: None}).encode() if secret else response.data
    kept.status, kept.headers, kept.body = response.status_code, dict(response.headers), zlib.compress(body)
    return response


def _replay(kept: IdempotencyRecord, request_digest: str) -> Response:
    if kept.request_digest != request_digest:
        detail = "This `Idempotency-Key` was first sent with another path or body. Use a new key for a new request."
        raise ApiFailure("idempotency_key_reused", detail)
    return Response(zlib.decompress(kept.body), kept.status, {**kept.headers, "Idempotency-Replayed": "true"})

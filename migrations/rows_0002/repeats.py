"""Keep what has run once from running again: requests with an idempotency key, and replies to a mail."""

import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from migrations.batches import Row, batches, reflect

ANSWERS_KEPT = timedelta(days=7)
REPLIES_KEPT = timedelta(days=90)  # the default of SEAPOST_KEEP_DAYS, counted from the upgrade


def date_kept_answers(connection: sa.Connection) -> None:
    kept = reflect(connection, "kept_answers")
    query = sa.select(kept.c.user_id, kept.c.key_digest, kept.c.created_at)
    update = kept.update().where(kept.c.user_id == sa.bindparam("user"), kept.c.key_digest == sa.bindparam("key"))
    for rows in batches(connection, kept, query):
        dates = [{"user": user, "key": key, "expires_at": made + ANSWERS_KEPT} for user, key, made in rows]
        connection.execute(update, dates)


def record_replies(connection: sa.Connection) -> None:
    """Each digest of commands in `reply_keys.ran` becomes a row of `kept_answers`."""
    keys, kept, letters = (reflect(connection, name) for name in ("reply_keys", "kept_answers", "letters"))
    now = datetime.now(UTC).replace(tzinfo=None)
    for rows in batches(connection, keys, sa.select(keys).where(sa.cast(keys.c.ran, sa.Text) != "[]")):
        records = [
            {
                "user_id": key.user_id,
                "key_digest": _digest(f"mail {key.digest} {commands}"),
                "request_digest": "",
                "status": 0,
                "headers": {},
                "body": b"",
                "created_at": key.created_at,
                "expires_at": max(now, key.created_at) + REPLIES_KEPT,
            }
            for key in rows
            for commands in {*key.ran, *_account_commands(connection, letters, key)}
        ]
        if records:
            connection.execute(kept.insert(), records)


def _account_commands(connection: sa.Connection, letters: sa.Table, key: Row) -> Iterator[str]:
    """Outside games, the release joined commands with "; " for their digest, where it is now a line break.

    So the digest of several is made anew wherever their text is left: in what the mail asked to confirm, or in the
    subject of the receipt.
    """
    if key.game_id is not None:
        return
    receipts = sa.select(letters.c.subject).where(
        letters.c.user_id == key.user_id, letters.c.game_id.is_(None), letters.c.subject.like("Done: %; %")
    )
    known = [subject.removeprefix("Done: ").split("; ") for subject in connection.scalars(receipts)]
    if key.confirms:
        known.append(key.confirms.split("\n"))
    for commands in known:
        if _digest("; ".join(commands)) in key.ran:
            yield _digest("\n".join(commands))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()

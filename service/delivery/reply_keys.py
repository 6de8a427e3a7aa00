"""The keys in reply addresses."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import update

from service.accounts.models import ReplyKey
from service.base.addresses import tag_of
from service.base.database import db, transactional
from service.base.runtime import now
from service.base.tokens import derived_name, digest_of
from service.delivery.outbox import OutgoingMail

_KEY = re.compile(r"[a-z2-7]{26}")
_KEY_IN_SUBJECT = re.compile(rf"\[#({_KEY.pattern})\]")


def key_for(mail: OutgoingMail, decision: str | None) -> str:
    """A retry gets the same key, unless the game has moved on and the mail now asks for something else."""
    return derived_name("reply", mail.token, decision)


def key_in(addresses: Iterable[str]) -> str | None:
    return next((tag for tag in map(tag_of, addresses) if tag and _KEY.fullmatch(tag)), None)


def key_in_subject(subject: str) -> str | None:
    """The last `[#KEY]`, as ours follows whatever a player's name holds. Folding may have put a space in it."""
    found = _KEY_IN_SUBJECT.findall("".join(subject.lower().split()))
    return found[-1] if found else None


@transactional
def register_key(mail_id: int, decision: str | None, confirms: str | None, quick_replies: Sequence[str] = ()) -> None:
    mail = db.session.get_one(OutgoingMail, mail_id)
    digest = digest_of(key_for(mail, decision))
    if key := db.session.get(ReplyKey, digest):
        if key.quick_replies != list(quick_replies):
            key.quick_replies = []  # either try may have arrived, so a letter could mean two things
    else:
        db.session.add(
            ReplyKey(
                digest=digest,
                user_id=mail.user_id,
                game_id=mail.game_id,
                letter_token=mail.token,
                decision=decision,
                confirms=confirms,
                quick_replies=list(quick_replies),
                created_at=now(),
            )
        )


def find_key(key: str | None) -> ReplyKey | None:
    found = db.session.get(ReplyKey, digest_of(key)) if key else None
    return found if found and not found.user.is_deleted else None


def invalidate_keys(user_id: int, game_id: str | None = None) -> int:
    """Revoke the keys of one seat, or all of a user's. Returns how many that was."""
    keys = update(ReplyKey).filter_by(user_id=user_id, revoked_at=None)
    if game_id:
        keys = keys.filter_by(game_id=game_id)
    revoking = keys.values(revoked_at=now(), confirms=None, quick_replies=None)  # those may hold talk
    return len(db.session.scalars(revoking.returning(ReplyKey.digest)).all())

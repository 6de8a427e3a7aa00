"""Warning, muting, suspending and banning, and taking each back."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import update

from service.accounts.bot_accounts import bots_of
from service.accounts.models import FOR_GOOD, ApiToken, Role, User
from service.accounts.restrictions import expect_another_admin
from service.accounts.sign_ins import sign_out_everywhere
from service.base.database import db, transactional
from service.base.errors import Conflict, Forbidden, Invalid
from service.base.runtime import now
from service.delivery.reply_keys import invalidate_keys
from service.moderation.in_force import SHUTTING_OUT, sanctions_in_force
from service.moderation.models import Sanction, SanctionKind
from service.moderation.own_games import accounts_of
from service.moderation.permissions import ModeratorAction, begin, find_row, tell
from service.moderation.sanction_mail import sanction_texts
from service.moderation.unseating import reseat, unseat

LONGEST = timedelta(days=366)


def warn(moderator_id: int, user_id: int, reason: str) -> Sanction:
    return _impose(moderator_id, user_id, SanctionKind.WARNING, None, reason)


def mute(moderator_id: int, user_id: int, seconds: float | None, reason: str) -> Sanction:
    """With no `seconds`, until it is lifted."""
    return _impose(moderator_id, user_id, SanctionKind.MUTE, seconds, reason)


def suspend(moderator_id: int, user_id: int, seconds: float, reason: str) -> Sanction:
    return _impose(moderator_id, user_id, SanctionKind.SUSPENSION, seconds or 0, reason)


def ban(moderator_id: int, user_id: int, reason: str) -> Sanction:
    return _impose(moderator_id, user_id, SanctionKind.BAN, None, reason)


@transactional
def _impose(moderator_id: int, user_id: int, kind: SanctionKind, seconds: float | None, reason: str) -> Sanction:
    act = begin(moderator_id, reason)
    user, until = _subject(act, user_id), _end_after(seconds)
    if kind in SHUTTING_OUT:
        _expect_may_shut_out(user)
    before = _facts(user)
    sanction = Sanction(
        user_id=user.id, moderator_id=moderator_id, kind=kind, reason=act.reason, created_at=now(), until=until
    )
    db.session.add(sanction)
    _bring_up_to_date(user)
    if kind == SanctionKind.BAN:
        _revoke_everything(user)
    if kind in SHUTTING_OUT:
        unseat(act, user)
    texts = sanction_texts(kind, until)
    tell(user.id, texts.subject, texts.imposed, act.reason_given, texts.effect)
    act.record(kind, f"sanction {sanction.id} on {user.name}", before, _facts(user), user_id=user.id)
    return sanction


@transactional
def lift_sanction(moderator_id: int, sanction_id: int, reason: str) -> None:
    """Seats come back unless a substitute has them. What a ban revoked stays revoked."""
    act = begin(moderator_id, reason)
    sanction = find_row(Sanction, sanction_id, "sanction", lock=False)
    user = _subject(act, sanction.user_id)
    db.session.refresh(sanction)  # the lock of its person guards it
    if not sanction.is_in_force(now()):
        raise Conflict("sanction_over", "This sanction has ended already.")
    before, sanction.lifted_at = _facts(user), now()
    _bring_up_to_date(user)
    if sanction.kind in SHUTTING_OUT:
        reseat(act, user, sanction.game_ids)
    texts = sanction_texts(sanction.kind, sanction.until)
    tell(user.id, texts.lifted_subject, texts.lifted, act.reason_given)
    target = f"{sanction.kind} {sanction.id} on {user.name}"
    act.record("lift_sanction", target, before, _facts(user), user_id=user.id)


def _subject(act: ModeratorAction, user_id: int) -> User:
    user = find_row(User, user_id, "person")
    if user.id in accounts_of(act.moderator.id):
        raise Forbidden("not_yourself", "Your own sanctions are for another moderator.")
    if user.role == Role.ADMIN and act.moderator.role != Role.ADMIN:
        raise Forbidden("not_an_administrator", "Only an administrator can sanction an administrator.")
    act.own.expect_no_table_mate(user.id)
    return user


def _expect_may_shut_out(user: User) -> None:
    if user.banned_at:
        raise Conflict("sanction_in_force", f"{user.name} is banned already.")
    expect_another_admin(user)


def _end_after(seconds: float | None) -> datetime | None:
    if seconds is not None and not 1 <= seconds <= LONGEST.total_seconds():
        raise Invalid("bad_duration", f"A sanction with an end lasts from a second to {LONGEST.days} days.")
    return None if seconds is None else now() + timedelta(seconds=seconds)


def _bring_up_to_date(user: User) -> None:
    """Copy the sanctions in force to the user's row. Of several that overlap, the longest counts."""
    sanctions = sanctions_in_force(user)

    def end_of(kind: SanctionKind) -> datetime | None:
        return max((each.until or FOR_GOOD for each in sanctions if each.kind == kind), default=None)

    user.muted_until, user.suspended_until = end_of(SanctionKind.MUTE), end_of(SanctionKind.SUSPENSION)
    user.banned_at = next((each.created_at for each in sanctions if each.kind == SanctionKind.BAN), None)
    for bot in bots_of(user.id):
        _bring_up_to_date(bot)


def _revoke_everything(user: User) -> None:
    sign_out_everywhere(user.id)
    invalidate_keys(user.id)
    tokens = update(ApiToken).where(ApiToken.user_id.in_(accounts_of(user.id)), ApiToken.revoked_at.is_(None))
    db.session.execute(tokens.values(revoked_at=now()))


def _facts(user: User) -> dict[str, Any]:
    ends = {each: f" until {each.until:%Y-%m-%d %H:%M} UTC" if each.until else "" for each in sanctions_in_force(user)}
    return {"in force": [f"{each.kind} {each.id}{end}" for each, end in ends.items()]}

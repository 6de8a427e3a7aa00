"""The mail log, in both directions. No row holds a body, a key or a sign-in link."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, SQLColumnExpression, and_, or_, select

from service.accounts.models import SecondAddress, User
from service.base.database import db
from service.base.paging import Page, page_of
from service.base.queries import unindexed
from service.base.redaction import without_secrets
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.mail_types import Receipt
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.games.models import Game, Status
from service.moderation.lists.queries import (
    PAGE_SIZE,
    Named,
    expect_one_of,
    newest_first,
    people_called,
    people_named,
    search_words,
    shown_address,
)
from service.moderation.permissions import expect_moderator, unfinished_games_of

OUTGOING_STATES = ("queued", "retried", "sent", "bounced", "dropped", "failed")
INCOMING_STATES = ("unread", "ran", "refused", "robot", "ignored", "kept")

_ROBOTS = ("auto-reply", "hard-bounce", "soft-bounce", "receipt", "challenge", "complaint", "own-mail")
_PROMPTS = ("invite", "start", "turn", "reminder")  # their subjects say only what the whole table knows
_ANSWERS = ("receipt", "refusal")


@dataclass(frozen=True)
class MailRow:
    id: int
    at: datetime
    state: str
    address: str
    person: Named | None
    game: Named | None
    kind: str  # of an outgoing mail, or the way by which a mail came in
    subject: str | None = None
    why: str | None = None
    attempts: int = 0
    next_try_at: datetime | None = None
    has_body: bool = False
    is_own_game: bool = False
    is_private: bool = False  # another seat's, in a game that the moderator plays


def outgoing_mail(
    moderator_id: int,
    *,
    search: str | None = None,
    state: str | None = None,
    user_id: int | None = None,
    game_id: str | None = None,
    cursor: int | None = None,
    size: int = PAGE_SIZE,
) -> Page[MailRow]:
    """Newest first. `search` is the reader's address, or a part of their name."""
    expect_moderator(moderator_id)
    query = select(OutgoingMail, User).join(User, User.id == OutgoingMail.user_id)
    if words := search_words(search):
        query = query.where(OutgoingMail.user_id.in_(people_called(words)))
    if user_id:
        query = query.where(OutgoingMail.user_id == user_id)
    if game_id:
        query = query.where(OutgoingMail.game_id == game_id)
    if state:
        expect_one_of(state, OUTGOING_STATES, "state of an outgoing mail")
        status = unindexed(OutgoingMail.status) if words or user_id or game_id else OutgoingMail.status
        query = query.where(_outgoing_by_state(status)[state])
    rows = db.session.execute(newest_first(query, OutgoingMail.id, cursor, size)).all()
    games = _Games(moderator_id, {mail.game_id for mail, _ in rows})
    return page_of([_outgoing(mail, reader, games) for mail, reader in rows], size, lambda row: row.id)


def incoming_mail(
    moderator_id: int,
    *,
    search: str | None = None,
    state: str | None = None,
    user_id: int | None = None,
    game_id: str | None = None,
    cursor: int | None = None,
    size: int = PAGE_SIZE,
) -> Page[MailRow]:
    """Newest first. `search` is the sender's address, known to Seapost or not, or a part of their name."""
    expect_moderator(moderator_id)
    query = select(IncomingMail)
    if words := search_words(search):
        query = query.where(or_(IncomingMail.sender == words, _comes_from(people_called(words))))
    if user_id:
        query = query.where(_comes_from([user_id]))
    if game_id:
        query = query.where(IncomingMail.game_id == game_id)
    if state:
        expect_one_of(state, INCOMING_STATES, "state of an incoming mail")
        status = unindexed(IncomingMail.fate) if words or user_id or game_id else IncomingMail.fate
        query = query.where(_incoming_by_state(status)[state])
    if state in (MailStatus.RAN, MailStatus.REFUSED):  # or the filter would tell what the row does not
        is_open = or_(IncomingMail.game_id.is_(None), IncomingMail.game_id.not_in(unfinished_games_of(moderator_id)))
        query = query.where(or_(is_open, IncomingMail.user_id == moderator_id))
    mails = db.session.scalars(newest_first(query, IncomingMail.id, cursor, size)).all()
    people = people_named(mail.user_id for mail in mails)
    games = _Games(moderator_id, {mail.game_id for mail in mails})
    return page_of([_incoming(each, people.get(each.user_id), games) for each in mails], size, lambda row: row.id)


class _Games:
    """The games of one page of mail, and which of them this moderator plays in."""

    def __init__(self, moderator_id: int, ids: set[str | None]) -> None:
        rows = db.session.execute(select(Game.id, Game.title, Game.status).where(Game.id.in_(ids - {None}))).all()
        self.moderator_id = moderator_id
        self.named = {row.id: Named(row.id, row.title) for row in rows}
        self.running = {row.id for row in rows if row.status in (Status.PLAYING, Status.PAUSED)}
        played = db.session.scalars(unfinished_games_of(moderator_id).where(Game.id.in_(self.named)))
        self.played = set(map(str, played))

    def is_a_rivals(self, mail: OutgoingMail | IncomingMail) -> bool:
        return mail.game_id in self.played and mail.user_id != self.moderator_id


def _comes_from(user_ids: Any) -> ColumnElement[bool]:
    """A mail with no key is not marked as anyone's, so it is known by its sender."""
    first = select(User.email).where(User.id.in_(user_ids))
    second = select(SecondAddress.email).where(SecondAddress.user_id.in_(user_ids))
    return or_(IncomingMail.user_id.in_(user_ids), IncomingMail.sender.in_(first.union_all(second)))


def _outgoing_by_state(status: SQLColumnExpression[str]) -> Mapping[str, ColumnElement[bool]]:
    """Sending clears the remark, so a sent mail with a remark has bounced since."""
    return {
        "queued": and_(status == DeliveryStatus.QUEUED, OutgoingMail.attempts == 0),
        "retried": and_(status == DeliveryStatus.QUEUED, OutgoingMail.attempts > 0),
        "sent": and_(status == DeliveryStatus.SENT, OutgoingMail.remark.is_(None)),
        "bounced": and_(status == DeliveryStatus.SENT, OutgoingMail.remark.is_not(None)),
        "dropped": status == DeliveryStatus.DROPPED,
        "failed": status == DeliveryStatus.FAILED,
    }


def _incoming_by_state(status: SQLColumnExpression[str]) -> Mapping[str, ColumnElement[bool]]:
    is_a_robots = or_(*(IncomingMail.remark.startswith(robot) for robot in _ROBOTS))
    return {
        **{each: status == each for each in MailStatus},
        "robot": and_(status == MailStatus.IGNORED, is_a_robots),
        "ignored": and_(status == MailStatus.IGNORED, ~is_a_robots),
    }


def _outgoing(mail: OutgoingMail, reader: User, games: _Games) -> MailRow:
    state, is_private = mail.status, games.is_a_rivals(mail)
    if state == DeliveryStatus.QUEUED and mail.attempts:
        state = "retried"
    elif state == DeliveryStatus.SENT and mail.remark is not None:
        state = "bounced"
    is_a_prompt = mail.kind in _PROMPTS and mail.type != Receipt.type
    may_name_a_card = mail.game_id in games.running and mail.user_id != games.moderator_id and not is_a_prompt
    return MailRow(
        mail.id,
        mail.finished_at or mail.created_at,
        state,
        shown_address(mail.to_address or reader.email),
        Named(reader.id, reader.name),
        games.named.get(mail.game_id),
        "answer" if is_private and (mail.kind in _ANSWERS or mail.type == Receipt.type) else mail.kind,
        subject=None if may_name_a_card or mail.subject is None else without_secrets(mail.subject),
        why=mail.remark and without_secrets(mail.remark),
        attempts=mail.attempts,
        next_try_at=mail.due_at if mail.status == DeliveryStatus.QUEUED else None,
        has_body=mail.subject is not None,
        is_own_game=mail.game_id in games.played,
        is_private=is_private,
    )


def _incoming(mail: IncomingMail, person: Named | None, games: _Games) -> MailRow:
    state, why, is_private = mail.fate, mail.remark, games.is_a_rivals(mail)
    if is_private and state in (MailStatus.RAN, MailStatus.REFUSED):
        state, why = "read", None  # why a move was refused tells what the hand lacks
    elif state == MailStatus.IGNORED and why and why.startswith(_ROBOTS):
        state = "robot"
    return MailRow(
        mail.id,
        mail.received_at,
        state,
        without_secrets(mail.sender),
        person,
        games.named.get(mail.game_id),
        mail.way_in,
        why=why and without_secrets(why),
        has_body=True,
        is_own_game=mail.game_id in games.played,
        is_private=is_private,
    )

"""The mail log, in both directions. No row holds a body, a key or a sign-in link."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, LargeBinary, SQLColumnExpression, and_, func, or_, select

from service.accounts.models import User
from service.base.database import db
from service.base.paging import Page, page_of
from service.base.queries import unindexed
from service.base.redaction import without_secrets
from service.base.wording import one_line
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
from service.moderation.mail_text import subject_of
from service.moderation.own_games import OwnGames, addresses_of
from service.moderation.permissions import own_games_of

OUTGOING_STATES = ("queued", "retried", "sent", "bounced", "dropped", "failed")
INCOMING_STATES = ("unread", "ran", "refused", "robot", "ignored", "kept")
BYTES_SKIMMED = 32_000  # of each incoming mail in a list
LONGEST_SUBJECT = 300

_ROBOTS = ("auto-reply", "hard-bounce", "soft-bounce", "receipt", "challenge", "complaint", "own-mail")
_PROMPTS = ("invite", "start", "turn", "reminder")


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
    is_private: bool = False  # a stranger's, which quotes a game that the moderator plays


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
    own = own_games_of(moderator_id)
    query = select(OutgoingMail, User, _has_a_plain_subject()).join(User, User.id == OutgoingMail.user_id)
    query = query.where(own.open_outgoing)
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
    games = _Games(own, {mail.game_id for mail, *_ in rows})
    return page_of(
        [_outgoing(mail, reader, is_plain, games) for mail, reader, is_plain in rows], size, lambda row: row.id
    )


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
    own = own_games_of(moderator_id)
    query = select(IncomingMail, func.substr(IncomingMail.raw, 1, BYTES_SKIMMED, type_=LargeBinary)).where(
        own.open_incoming
    )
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
    rows = db.session.execute(newest_first(query, IncomingMail.id, cursor, size)).all()
    mails = [mail for mail, _ in rows]
    people, subjects = people_named(mail.user_id for mail in mails), _plain_subjects(mails)
    games = _Games(own, {mail.game_id for mail in mails})
    shown = [_incoming(mail, opening, people.get(mail.user_id), games, subjects) for mail, opening in rows]
    return page_of(shown, size, lambda row: row.id)


class _Games:
    """The games of one page of mail."""

    def __init__(self, own: OwnGames, ids: set[str | None]) -> None:
        columns = select(Game.id, Game.title, Game.status, Game.id.in_(own.games).label("is_own"))
        rows = db.session.execute(columns.where(Game.id.in_(ids - {None}))).all()
        self.own = own
        self.named = {row.id: Named(row.id, row.title) for row in rows}
        self.running = {row.id for row in rows if row.status in (Status.PLAYING, Status.PAUSED)}
        self.played = {row.id for row in rows if row.is_own}

    def may_name_a_card(self, mail: OutgoingMail | IncomingMail) -> bool:
        return mail.game_id in self.running and mail.user_id != self.own.moderator_id


def _comes_from(user_ids: Any) -> ColumnElement[bool]:
    """A mail with no key is not marked as anyone's, so it is known by its sender."""
    return or_(IncomingMail.user_id.in_(user_ids), IncomingMail.sender.in_(addresses_of(user_ids)))


def _has_a_plain_subject() -> ColumnElement[bool]:
    """It says only what the whole table knows. A receipt's can name the card that was drawn."""
    kind = unindexed(OutgoingMail.kind)
    return (kind == "refusal") | (kind.in_(_PROMPTS) & (OutgoingMail.type != Receipt.type))


def _plain_subjects(mails: Sequence[IncomingMail]) -> Sequence[str]:
    """Those that these mails may answer."""
    sent = select(OutgoingMail.subject).where(OutgoingMail.subject.is_not(None), _has_a_plain_subject())
    games, users = {mail.game_id for mail in mails} - {None}, {mail.user_id for mail in mails} - {None}
    if not games:
        return []
    theirs = sent.where(OutgoingMail.game_id.in_(games), OutgoingMail.user_id.in_(users))
    return [subject for subject in db.session.scalars(theirs.distinct()) if subject]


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


def _outgoing(mail: OutgoingMail, reader: User, has_a_plain_subject: bool, games: _Games) -> MailRow:
    state = mail.status
    if state == DeliveryStatus.QUEUED and mail.attempts:
        state = "retried"
    elif state == DeliveryStatus.SENT and mail.remark is not None:
        state = "bounced"
    may_name_a_card = games.may_name_a_card(mail) and not has_a_plain_subject
    return MailRow(
        mail.id,
        mail.finished_at or mail.created_at,
        state,
        shown_address(mail.to_address or reader.email),
        Named(reader.id, reader.name),
        games.named.get(mail.game_id),
        mail.kind,
        subject=None if may_name_a_card or mail.subject is None else without_secrets(mail.subject),
        why=mail.remark and without_secrets(mail.remark),
        attempts=mail.attempts,
        next_try_at=mail.due_at if mail.status == DeliveryStatus.QUEUED else None,
        has_body=mail.subject is not None,
        is_own_game=mail.game_id in games.played,
    )


def _incoming(
    mail: IncomingMail, opening: bytes | None, person: Named | None, games: _Games, plain_subjects: Sequence[str]
) -> MailRow:
    is_a_robots = mail.fate == MailStatus.IGNORED and (mail.remark or "").startswith(_ROBOTS)
    is_private = mail.game_id is None and games.own.is_quoted_in(opening or b"")
    subject = one_line(subject_of(opening or b"")[:LONGEST_SUBJECT])
    if is_private or (games.may_name_a_card(mail) and not any(each in subject for each in plain_subjects)):
        subject = ""
    return MailRow(
        mail.id,
        mail.received_at,
        "robot" if is_a_robots else mail.fate,
        without_secrets(mail.sender),
        person,
        games.named.get(mail.game_id),
        mail.way_in,
        subject=without_secrets(subject) or None,
        why=mail.remark and without_secrets(mail.remark),
        has_body=opening is not None,
        is_own_game=is_private or mail.game_id in games.played,
        is_private=is_private,
    )

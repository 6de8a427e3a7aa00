"""Decide what is closed to a moderator because of their own games. Every list and every act asks here.

In a game of their own they have a host's powers at most. They see none of its reports, mail or audit entries, also
when it is over. While it runs, the same holds for whatever concerns the people at its table.
"""

import re
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, Text, and_, cast, func, or_, select, union

from service.accounts.bot_accounts import BotOwner, bots_of
from service.accounts.models import Role, SecondAddress, User
from service.accounts.users import user_at
from service.base.database import db
from service.base.errors import Forbidden
from service.delivery.inbox import IncomingMail
from service.delivery.mail_types import SignInMail
from service.delivery.outbox import OutgoingMail
from service.games.models import UNFINISHED, Game, Membership, Player, Status
from service.moderation.mail_text import all_text_of
from service.moderation.models import AuditEntry, Report

_MAIL_ACTS = ("read_letter", "read_arrival", "retry_letter", "reread_arrival")


def accounts_of(user_id: int) -> list[int]:
    return [user_id, *(bot.id for bot in bots_of(user_id))]


def games_of(accounts: list[int]) -> Select[str]:
    """The ids of the games in which they have a seat, once had one, or may yet take one."""
    has_a_part = or_(
        Player.standing != Membership.DECLINED, Player.contribution.is_not(None), Game.status == Status.LOBBY
    )
    return select(Game.id).join(Player).where(Player.user_id.in_(accounts), has_a_part).correlate(None)


def own_game() -> Forbidden:
    return Forbidden("own_game", "In a game of your own you have only a host's powers. Ask another moderator.")


class OwnGames:
    """Of one moderator. A person and their bot accounts count as one, on both sides."""

    def __init__(self, moderator_id: int) -> None:
        self.moderator_id = moderator_id
        self.accounts = accounts_of(moderator_id)
        self.games = games_of(self.accounts)

    def has_game(self, game_id: str) -> bool:
        return _has_rows(self.games.where(Game.id == game_id))

    def has_table_mate(self, user_id: int) -> bool:
        return _has_rows(select(User.id).where(User.id == user_id, User.id.in_(self.table_mates)))

    def may_judge(self, report_id: int) -> bool:
        return _has_rows(select(Report.id).where(Report.id == report_id, self.open_reports))

    def expect_other_game(self, game_id: str) -> None:
        if self.has_game(game_id):
            raise own_game()

    def expect_no_table_mate(self, user_id: int) -> None:
        if self.has_table_mate(user_id):
            raise Forbidden("own_game", "This person plays in a game of your own. Ask another moderator.")

    def expect_open(self, mail: OutgoingMail | IncomingMail) -> None:
        """Their own mail of their own games is listed, but a retry would move a deadline or make moves."""
        model, is_open = (
            (OutgoingMail, self.open_outgoing) if isinstance(mail, OutgoingMail) else (IncomingMail, self.open_incoming)
        )
        if not _has_rows(select(model.id).where(model.id == mail.id, is_open, _outside(model.game_id, self.games))):
            raise _closed_mail()
        if isinstance(mail, IncomingMail) and mail.game_id is None and self.is_quoted_in(mail.raw or b""):
            raise _closed_mail()

    def expect_open_address(self, address: str) -> None:
        if user := user_at(address):
            self.expect_no_table_mate(user.id)

    @cached_property
    def table_mates(self) -> Select[Any]:
        """In games that are not over. An invitation does not count, or one could be sent to avoid a ban."""
        is_seated = Player.contribution.is_not(None) & (
            (Game.status != Status.LOBBY) | (Player.standing == Membership.JOINED)
        )
        running = self.games.where(Game.status.in_(UNFINISHED), is_seated)
        return self._people_of(select(Player.user_id).join(Game).where(Game.id.in_(running), is_seated))

    def open_person(self, user_id: SQLColumnExpression[Any]) -> ColumnElement[bool]:
        return _outside(user_id, self.table_mates)

    def open_remarks_on(self, user_id: SQLColumnExpression[Any]) -> ColumnElement[bool]:
        """What other moderators wrote about this one may name whoever complained."""
        return self.open_person(user_id) & _outside(user_id, self.accounts)

    @property
    def open_reports(self) -> ColumnElement[bool]:
        people = (self.open_remarks_on(each) for each in (Report.reporter_id, Report.accused_id))
        return and_(_outside(Report.game_id, self.games), *people)

    @property
    def open_outgoing(self) -> ColumnElement[bool]:
        is_private = OutgoingMail.user_id.in_(self._possible_reporters) & (OutgoingMail.kind != SignInMail.kind)
        staff = select(User.id).where(User.role != Role.PLAYER, self.games.exists())
        may_be_an_alert = OutgoingMail.user_id.in_(staff) & (OutgoingMail.kind == "notice")
        return self._open_mail(OutgoingMail, is_private | may_be_an_alert)

    @property
    def open_incoming(self) -> ColumnElement[bool]:
        people = self._possible_reporters
        is_private = ~_outside(IncomingMail.user_id, people) | IncomingMail.sender.in_(addresses_of(people))
        return self._open_mail(IncomingMail, is_private)

    @property
    def open_audit(self) -> ColumnElement[bool]:
        """Their own acts tell them nothing new."""
        closed_reports = select("report " + cast(Report.id, Text)).where(~self.open_reports).correlate(None)
        return (AuditEntry.actor_id == self.moderator_id) | and_(
            _outside(AuditEntry.game_id, self.games),
            self.open_remarks_on(AuditEntry.user_id),
            AuditEntry.target.not_in(closed_reports),
            AuditEntry.act.not_in(_MAIL_ACTS) | _outside(AuditEntry.user_id, self._possible_reporters),
        )

    def is_quoted_in(self, raw: bytes) -> bool:
        """A stranger may be a table-mate at another address, or a server that returns a table-mate's mail."""
        if self._telltales is None:
            return False
        unquoted = re.sub(r"(?m)^[> ]+", "", all_text_of(raw))
        return self._telltales.search(" ".join(unquoted.split())) is not None

    def _open_mail(
        self, mail: type[OutgoingMail | IncomingMail], is_private: ColumnElement[bool]
    ) -> ColumnElement[bool]:
        """`is_private` decides for mail of no game, by which a report can be filed and is answered."""
        reported_there = select(Report.id).where(Report.reporter_id == mail.user_id, Report.game_id == mail.game_id)
        return or_(
            ~_outside(mail.user_id, self.accounts),
            mail.game_id.is_(None) & ~is_private,
            mail.game_id.is_not(None)
            & mail.game_id.not_in(self.games)
            & ~reported_there.where(~self.open_reports).exists(),
        )

    @cached_property
    def _possible_reporters(self) -> Select[Any]:
        """All who have ever sat with them too, so that no gap in the mail log points at one person."""
        joined = self.games.where(Player.contribution.is_not(None))
        mates = select(Player.user_id).where(Player.game_id.in_(joined), Player.user_id.is_not(None))
        return self._people_of(mates, select(Report.reporter_id).where(~self.open_reports))

    def _people_of(self, *user_ids: Select[Any]) -> Select[Any]:
        """With the owners of those that are bots, and all bots of theirs."""
        found = union(*(each.correlate(None) for each in user_ids)).subquery()
        owner = func.coalesce(BotOwner.owner_id, found.c[0])
        people = select(owner).select_from(found).outerjoin(BotOwner, BotOwner.user_id == found.c[0]).cte()
        bots = select(BotOwner.user_id).where(BotOwner.owner_id.in_(select(people)))
        everyone = union(select(people), bots).subquery()
        return select(everyone).where(everyone.c[0].not_in(self.accounts))

    @cached_property
    def _telltales(self) -> re.Pattern[str] | None:
        """Every mail of a game has its title."""
        games = db.session.execute(self.games.where(Game.status.in_(UNFINISHED)).add_columns(Game.title)).all()
        words = [word for game in games for word in game]
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)") if words else None


def _closed_mail() -> Forbidden:
    return Forbidden("own_game", "This mail may concern a game of your own. Ask another moderator.")


def addresses_of(user_ids: Any) -> Any:
    second = select(SecondAddress.email).where(SecondAddress.user_id.in_(user_ids))
    return select(User.email).where(User.id.in_(user_ids)).union_all(second)


def _outside(column: SQLColumnExpression[Any], values: Any) -> ColumnElement[bool]:
    return column.is_(None) | column.not_in(values)


def _has_rows(query: Select[Any]) -> bool:
    return db.session.scalar(query.limit(1)) is not None

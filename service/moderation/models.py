from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, ForeignKey, Index, Table, event
from sqlalchemy.orm import Mapped, mapped_column, relationship

from service.accounts.models import User
from service.base.database import BigId, Model


class ReportSubject(StrEnum):
    MESSAGE = "message"
    PLAYER = "player"
    SCENARIO = "scenario"
    GAME = "game"  # the reporter named no one


class ReportStatus(StrEnum):
    OPEN = "open"
    RESOLVED = "resolved"
    DISMISSED = "dismissed"


class SanctionKind(StrEnum):
    WARNING = "warning"
    MUTE = "mute"
    SUSPENSION = "suspension"
    BAN = "ban"


class Report(Model):
    __tablename__ = "reports"
    __table_args__ = (Index(None, "status", "id"), Index(None, "accused_id", "id"), Index(None, "reporter_id", "id"))

    id: Mapped[int] = mapped_column(primary_key=True)
    subject: Mapped[str]
    reporter_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    accused_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    game_id: Mapped[str | None] = mapped_column(index=True)
    seq: Mapped[int | None]  # the message, or else the game's latest event at the time
    scenario_slug: Mapped[str | None]
    quote: Mapped[str | None]  # the message or the scenario's words, as they were
    words: Mapped[str]  # the reporter's own
    status: Mapped[str]
    created_at: Mapped[datetime]
    closed_at: Mapped[datetime | None]
    closed_by_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    answer: Mapped[str | None]

    reporter: Mapped[User] = relationship(foreign_keys=reporter_id)
    accused: Mapped[User | None] = relationship(foreign_keys=accused_id)


class ModeratorNote(Model):
    """A note on a person, which only moderators see."""

    __tablename__ = "notes"
    __table_args__ = (Index(None, "user_id", "id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    author_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    words: Mapped[str]
    created_at: Mapped[datetime]

    author: Mapped[User] = relationship(foreign_keys=author_id)


class Sanction(Model):
    """The history. What is in force is copied to the user's row, where every channel can see it."""

    __tablename__ = "sanctions"
    __table_args__ = (Index(None, "user_id", "id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    moderator_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    kind: Mapped[str]
    reason: Mapped[str]
    created_at: Mapped[datetime]
    until: Mapped[datetime | None]
    lifted_at: Mapped[datetime | None]
    game_ids: Mapped[list[Any]] = mapped_column(default=list)  # where it took the person's seat

    moderator: Mapped[User] = relationship(foreign_keys=moderator_id)

    def is_in_force(self, now: datetime) -> bool:
        return self.lifted_at is None and (self.until is None or self.until > now)


class AuditEntry(Model):
    """One act of a moderator. It holds nothing that is hidden in a game, and the database lets no one change it."""

    __tablename__ = "audit_entries"
    __table_args__ = tuple(Index(None, column, "id") for column in ("actor_id", "act", "game_id", "person_id"))

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    created_at: Mapped[datetime] = mapped_column(index=True)
    actor_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    act: Mapped[str]
    game_id: Mapped[str | None]
    # Whom it concerned. A column called `user_id` would mark the row as theirs, to be deleted with their account.
    user_id: Mapped[int | None] = mapped_column("person_id")
    target: Mapped[str]  # in words, such as `letter 12`
    reason: Mapped[str]
    before: Mapped[dict[str, Any]]
    after: Mapped[dict[str, Any]]

    actor: Mapped[User] = relationship()


_GUARDS = {
    "sqlite": [
        f"CREATE TRIGGER audit_entries_no_{verb} BEFORE {verb} ON audit_entries "
        "BEGIN SELECT RAISE(ABORT, 'The audit log can only be added to.'); END"
        for verb in ("update", "delete")
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'The audit log can only be added to.'; END $$",
        "CREATE TRIGGER audit_entries_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change()",
    ],
}


@event.listens_for(Table, "after_create")
def _guard_the_audit_log(table: Table, connection: Connection, **details: Any) -> None:
    """It listens to every table, since a migration creates its own copy of ours."""
    if table.name == AuditEntry.__tablename__:
        for statement in _GUARDS[connection.dialect.name]:
            connection.exec_driver_sql(statement)

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from service.accounts.models import User
from service.base.database import BigId, Frozen, Model
from service.games.clocks.clock import Clock
from service.games.orders.book import OrderBook
from service.games.titles import Title


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Membership(StrEnum):
    INVITED = "invited"
    JOINED = "joined"
    DECLINED = "declined"


class Pace(StrEnum):
    ASK = "ask"
    BRISK = "brisk"  # every seat starts with automatic rolls, discards and gold


class PausedBy(StrEnum):
    AGREEMENT = "agreement"
    MODERATOR = "moderator"
    FAULT = "fault"


class LeftBy(StrEnum):
    TIMEOUTS = "timeouts"
    CHOICE = "choice"
    MODERATOR = "moderator"  # the person cannot take it back
    SUSPENSION = "suspension"  # the person can take it back afterwards
    HOST = "host"  # who sent the invitation to another address


class Ending(StrEnum):
    """How a game ended for a seat."""

    PLAYED = "played"  # its holder saw the game through
    RESIGNED = "resigned"
    LEFT = "left"  # from here on, a bot finished it for its person
    TIMED_OUT = "timed_out"
    REMOVED = "removed"
    ABANDONED = "abandoned"  # the game was closed with no winner


class Channel(StrEnum):
    """Where a command came from."""

    MAIL = "mail"
    API = "api"
    WEB = "web"
    BOT = "bot"
    ORDER = "order"
    TIMEOUT = "timeout"


UNFINISHED = (Status.LOBBY, Status.PLAYING, Status.PAUSED)
OWN_FAULTS = (LeftBy.CHOICE, LeftBy.TIMEOUTS)


class Game(Model):
    """Whoever changes a game, its players or its log holds this row's lock."""

    __tablename__ = "games"
    __table_args__ = (
        Index(None, "status", "created_at", "id"),
        Index(None, "created_at", "id"),
        Index(None, "created_at", "id", "title"),  # so that a search by title reads no snapshot
        Index(None, "needs_substitute", "turn_seconds"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str] = mapped_column(Title)
    status: Mapped[str]
    host_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    scenario_slug: Mapped[str]
    scenario_source: Mapped[str]  # a copy, so that the game outlives any change to its scenario
    options: Mapped[dict[str, Any]]
    pace: Mapped[str]
    turn_seconds: Mapped[float]
    reserve_seconds: Mapped[float]
    trade_seconds: Mapped[float]
    weekend_pause: Mapped[bool]
    away_days: Mapped[int]
    open_seats: Mapped[int] = mapped_column(default=0, index=True)  # that anyone may take, in the lobby
    allows_spectators: Mapped[bool] = mapped_column(default=False)
    card_counting: Mapped[bool] = mapped_column(default=True, server_default=true())
    rated: Mapped[bool] = mapped_column(default=False, server_default=false())
    least_reliability: Mapped[float] = mapped_column(default=0, server_default="0")  # to take an open seat
    among_strangers: Mapped[bool] = mapped_column(default=False, server_default=false())  # by seeks or open seats
    hides_addresses: Mapped[bool] = mapped_column(default=False, server_default=false())  # in its invitations
    needs_substitute: Mapped[bool] = mapped_column(default=False, server_default=false())  # and so is shown to seekers
    league_id: Mapped[int | None]
    paused_by: Mapped[str | None]
    last_command_turn: Mapped[int] = mapped_column(default=0)  # when a person last gave a command
    secret: Mapped[str]
    commitment: Mapped[str]
    version: Mapped[int]  # grows with every change that all seats can see
    snapshot: Mapped[bytes | None]
    head: Mapped[int | None]  # the log entry that led to the snapshot
    last_seq: Mapped[int]
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # when the worker must next look at it
    setbacks: Mapped[int] = mapped_column(default=0, server_default="0")  # the worker's failed tries, in a row
    created_at: Mapped[datetime]
    finished_at: Mapped[datetime | None] = mapped_column(index=True)
    hands_seen_by: Mapped[list[Any]] = mapped_column(default=list)  # moderators, who may then never take a seat

    players: Mapped[list["Player"]] = relationship(back_populates="game", order_by="Player.id", lazy="selectin")

    @property
    def is_over(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def is_contested(self) -> bool:
        """Its result counts beyond the table, so no player may have powers over it."""
        return self.rated or self.league_id is not None


class Player(Model):
    """A place at one table, for a person or a bot."""

    __tablename__ = "players"
    __table_args__ = (Index(None, "user_id", "id"), Index(None, "game_id", "user_id"))

    id: Mapped[int] = mapped_column(BigId, primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    bot: Mapped[str | None]  # the bot that plays the seat, also one that a person has left
    name: Mapped[str]
    former_names: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")  # which the log may hold
    standing: Mapped[str]
    contribution: Mapped[str | None]
    seat: Mapped[str | None]  # drawn by lot when the game starts
    replaces: Mapped[str | None]  # the seat that a substitute is invited to
    invited_by_moderator: Mapped[bool] = mapped_column(default=False, server_default=false())
    left_by: Mapped[str | None]  # why a bot plays for this person, or their invitation is void
    book: Mapped[OrderBook] = mapped_column(Frozen(OrderBook))
    clock: Mapped[Clock] = mapped_column(Frozen(Clock))
    deadline: Mapped[datetime | None] = mapped_column(index=True)  # the clock's, for queries
    away_until: Mapped[datetime | None]
    away_seconds: Mapped[float] = mapped_column(default=0)  # used of the allowance
    added_seconds: Mapped[float] = mapped_column(default=0)  # by the host
    wants_pause_at: Mapped[datetime | None]
    lapses_at: Mapped[datetime | None] = mapped_column(index=True)  # of an invitation that mail cannot bring
    strikes: Mapped[int] = mapped_column(default=0, index=True)  # time-outs in a row with no move
    timeouts: Mapped[int] = mapped_column(default=0)
    told_through: Mapped[int] = mapped_column(default=0)  # the last event that a mail has reported
    told_at: Mapped[datetime | None]
    acted_after: Mapped[int] = mapped_column(default=0)  # the last event before their latest submission
    talk_is_on: Mapped[bool] = mapped_column(default=False, server_default=false())  # loose words go to the table

    game: Mapped[Game] = relationship(back_populates="players")
    user: Mapped[User | None] = relationship()

    def __init__(self, **columns: Any) -> None:
        super().__init__(**{"book": OrderBook(), "clock": Clock(), **columns})

    @validates("name")
    def _keep_former_name(self, column: str, name: str) -> str:
        if self.name not in (None, name):
            self.former_names = sorted({*(self.former_names or ()), self.name})
        return name

    @validates("clock")
    def _copy_deadline(self, column: str, clock: Clock) -> Clock:
        self.deadline = clock.deadline
        return clock

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and self.away_until > now

    def wants_pause(self, now: datetime) -> bool:
        """A wish lapses after one turn limit, or a day if that is longer."""
        lasts = max(timedelta(seconds=self.game.turn_seconds), timedelta(days=1))
        return self.wants_pause_at is not None and now < self.wants_pause_at + lasts

    @property
    def is_invited(self) -> bool:
        return self.standing == Membership.INVITED and not self.game.is_over

    @property
    def may_move(self) -> bool:
        return self.game.status == Status.PLAYING and self.seat is not None and self.is_person

    @property
    def is_person(self) -> bool:
        """Whether a person holds the seat, or may yet take it."""
        return self.bot is None and self.standing != Membership.DECLINED


class LogEntry(Model):
    """One move or announcement. The log only grows: a move stands if it lies on the chain from the game's `head`."""

    __tablename__ = "log_entries"
    __table_args__ = (Index(None, "channel", "created_at"),)

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True)  # that of its last event
    events: Mapped[list[Any]]  # with their secrets
    created_at: Mapped[datetime] = mapped_column(index=True)
    speaker_id: Mapped[int | None]  # the user whose talk it is
    is_hidden: Mapped[bool] = mapped_column(default=False)  # talk that a moderator has hidden

    # The rest is set for a move, and in part for the start of the game.
    parent: Mapped[int | None]
    submission: Mapped[int | None]
    seat: Mapped[str | None]
    line: Mapped[str | None]
    final: Mapped[bool] = mapped_column(default=True)
    channel: Mapped[str | None]
    snapshot: Mapped[bytes | None] = mapped_column(deferred=True)


class Rewind(Model):
    """The secret from which a game's chance comes after a moderator took moves back."""

    __tablename__ = "rewinds"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True)  # of its log entry
    moves_kept: Mapped[int]
    offers_made: Mapped[int]
    secret: Mapped[str]


class Rematch(Model):
    """A game has at most one."""

    __tablename__ = "rematches"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    next_game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))


class Tenure(Model):
    """A stretch of a game in which one person or bot played a seat."""

    __tablename__ = "tenures"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seat: Mapped[str] = mapped_column(primary_key=True)
    first_seq: Mapped[int] = mapped_column(primary_key=True)  # the event that began it
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)  # whose seat it was
    bot: Mapped[str | None]  # the bot that played it
    left_by: Mapped[str | None]  # why that bot played for a person
    began_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]


class SeatResult(Model):
    """Written for each seat in the transaction that ends a game."""

    __tablename__ = "seat_results"

    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), primary_key=True)
    seat: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)  # its last holder
    place: Mapped[int | None]  # from 1; a game with no winner has none
    points: Mapped[int]
    ending: Mapped[str]


class LeagueTable(Model):
    """One game of a league's schedule. It falls due to be started, and again when the game has ended."""

    __tablename__ = "league_tables"

    league_id: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # from 1
    people: Mapped[list[Any]]  # user ids, in the order of the seats
    game_id: Mapped[str | None] = mapped_column(index=True)
    scores: Mapped[list[Any] | None]  # for each of the people, once the game is counted
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    setbacks: Mapped[int] = mapped_column(default=0)


class Outage(Model):
    """A time in which no worker swept."""

    __tablename__ = "outages"

    id: Mapped[int] = mapped_column(primary_key=True)
    began_at: Mapped[datetime]
    ended_at: Mapped[datetime] = mapped_column(index=True)

"""One move over REST against a bare endpoint, and a late move against an early one: `python -m benchmarks.moves`."""

import secrets
import tempfile
from functools import partial
from typing import Any

from flask import Flask, Response, jsonify, request
from sqlalchemy import Engine, create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from benchmarks._stage import (
    STRONG,
    FourPlayerGame,
    Post,
    Stopwatch,
    compare,
    post_directly,
    posting_over_http,
    seapost,
)

MOVES = 300
LATE_MOVE = 1000


class Bare(DeclarativeBase):
    pass


class BareGame(Bare):
    __tablename__ = "rows"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


class BareLogEntry(Bare):
    __tablename__ = "lines"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


def bare_app(engine: Engine) -> Flask:
    """It updates one 6 KB row and inserts two, on SQLite with Seapost's own durability."""

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    Bare.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.add(BareGame(id=1, text=""))
    app = Flask("bare")

    @app.post("/move")
    def move() -> Response:
        with Session(engine) as session, session.begin():
            session.get_one(BareGame, 1).text = secrets.token_hex(3000)
            session.add_all([BareLogEntry(text=request.get_json()["commands"]), BareLogEntry(text="mail")])
        return jsonify(ok=True)

    return app


def against_a_bare_endpoint(table: FourPlayerGame, post_bare: Post, how: str) -> None:
    """They go first in turns, since the one that follows the bot's thinking finds the processor's caches cold."""
    move, bare = Stopwatch(), Stopwatch()
    while len(move.wall) < MOVES and (next_move := table.next_request(STRONG.choose)):
        pair = [(move, next_move), (bare, partial(post_bare, "/move", {"commands": "end"}, {}))]
        for watch, work in reversed(pair) if len(move.wall) % 2 else pair:
            watch.time(work)
    compare(f"A move {how}, against a bare endpoint", move, bare, mark=2.5)


def late_against_early(app: Flask) -> None:
    """Nobody builds, so the positions are alike and only the length of the log differs."""

    def play(table: FourPlayerGame, watch: Stopwatch) -> None:
        next_move = table.next_request(STRONG.least_harm)
        assert next_move is not None
        watch.time(next_move)

    old, late, early = FourPlayerGame(app), Stopwatch(), Stopwatch()
    for _ in range(LATE_MOVE):
        play(old, Stopwatch())
    for _ in range(4):
        young = FourPlayerGame(app)
        for _ in range(16):  # the set-up
            play(young, Stopwatch())
        for _ in range(20):
            play(old, late)
            play(young, early)
    compare(f"Moves after {LATE_MOVE:,}, against the first after set-up", late, early, mark=1.2)


def main() -> None:
    with seapost() as app, tempfile.TemporaryDirectory() as folder:
        engine = create_engine(f"sqlite:///{folder}/bare.db")
        bare = bare_app(engine)
        with posting_over_http(app) as post, posting_over_http(bare) as post_bare:
            against_a_bare_endpoint(FourPlayerGame(app, post), post_bare, "over HTTP")
        against_a_bare_endpoint(FourPlayerGame(app), partial(post_directly, bare), "with no server between")
        engine.dispose()
        late_against_early(app)


if __name__ == "__main__":
    main()

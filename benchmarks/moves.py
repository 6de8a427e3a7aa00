"""One move over REST against a bare endpoint, and a late move against an early one: `python -m benchmarks.moves`."""

import secrets
import tempfile
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, jsonify, request
from sqlalchemy import Engine, create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from benchmarks._stage import STRONG, Stopwatch, Table4, compare, seapost

MOVES = 300
LATE_MOVE = 1000


class Bare(DeclarativeBase):
    pass


class Row(Bare):
    __tablename__ = "rows"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


class Line(Bare):
    __tablename__ = "lines"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


def bare_endpoint(engine: Engine) -> Callable[[], object]:
    """It updates one 6 KB row and inserts two, on SQLite with Seapost's own durability."""

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    Bare.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.add(Row(id=1, text=""))
    app = Flask("bare")

    @app.post("/move")
    def move() -> Response:
        with Session(engine) as session, session.begin():
            session.get_one(Row, 1).text = secrets.token_hex(3000)
            session.add_all([Line(text=request.get_json()["commands"]), Line(text="mail")])
        return jsonify(ok=True)

    return lambda: app.test_client().post("/move", json={"commands": "end"})


def against_a_bare_endpoint(app: Flask) -> None:
    table, move, bare = Table4(app), Stopwatch(), Stopwatch()
    with tempfile.TemporaryDirectory() as folder:
        engine = create_engine(f"sqlite:///{folder}/bare.db")
        bare_request = bare_endpoint(engine)
        while len(move.wall) < MOVES and (next_move := table.next_request(STRONG.choose)):
            move.time(next_move)
            bare.time(bare_request)
        engine.dispose()
    compare("A move over REST, against a bare endpoint", move, bare, mark=3)


def late_against_early(app: Flask) -> None:
    """Nobody builds, so the positions are alike and only the length of the log differs."""

    def play(table: Table4, watch: Stopwatch) -> None:
        next_move = table.next_request(STRONG.least_harm)
        assert next_move is not None
        watch.time(next_move)

    old, late, early = Table4(app), Stopwatch(), Stopwatch()
    for _ in range(LATE_MOVE):
        play(old, Stopwatch())
    for _ in range(4):
        young = Table4(app)
        for _ in range(16):  # the set-up
            play(young, Stopwatch())
        for _ in range(20):
            play(old, late)
            play(young, early)
    compare(f"Moves after {LATE_MOVE:,}, against the first after set-up", late, early, mark=1.2)


def main() -> None:
    with seapost() as app:
        against_a_bare_endpoint(app)
        late_against_early(app)


if __name__ == "__main__":
    main()

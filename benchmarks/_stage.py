"""Shared by the service's benchmarks: a Seapost in a scratch folder, games in it, and a stopwatch."""

import json
import socket
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from http.client import HTTPConnection
from typing import Any

from flask import Flask
from sqlalchemy import Table, insert, select
from waitress import create_server

import rules
from rules.engine.legal import awaited_seats
from service.accounts.api_tokens import issue_token
from service.accounts.users import add_user
from service.app import create_app
from service.base.database import Model, db
from service.base.runtime import now
from service.base.settings import load_settings
from service.games.loading import LoadedGame, find_game
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel
from service.games.play.submit import Submission, submit
from service.ops.schema import migrate

STRONG = rules.BOTS["strong"]()
ADDRESSES = [f"player{number}@example.org" for number in range(4)]

Post = Callable[[str, dict[str, str], dict[str, str]], None]  # takes a path, a body and headers


@contextmanager
def seapost(**environ: str) -> Iterator[Flask]:
    """A migrated Seapost on SQLite. No app context is left open."""
    with tempfile.TemporaryDirectory() as home:
        app = create_app(load_settings({"SEAPOST_HOME": home, "SEAPOST_RATE_LIMITS": "off", **environ}))
        with app.app_context():
            migrate()
        yield app
        with app.app_context():
            db.engine.dispose()


def post_directly(app: Flask, path: str, body: dict[str, str], headers: dict[str, str]) -> None:
    answer = app.test_client().post(path, json=body, headers=headers)
    assert answer.status_code == 200, answer.text


@contextmanager
def posting_over_http(app: Flask) -> Iterator[Post]:
    """Through waitress on loopback, with one connection that is kept open."""
    bound = socket.create_server(("127.0.0.1", 0))
    server = create_server(app, sockets=[bound])
    threading.Thread(target=server.run, daemon=True).start()
    connection = HTTPConnection(*bound.getsockname())

    def post(path: str, body: dict[str, str], headers: dict[str, str]) -> None:
        connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json", **headers})
        answer = connection.getresponse()
        text = answer.read()
        assert answer.status == 200, text

    try:
        yield post
    finally:
        connection.close()
        server.task_dispatcher.shutdown()


class FourPlayerGame:
    """A game of `new-shores` for four people, each of whose requests is exactly one move."""

    def __init__(self, app: Flask, post: Post | None = None) -> None:
        self.app, self.post = app, post or partial(post_directly, app)
        with app.app_context():
            user_ids = [add_user(address).id for address in ADDRESSES]
            self.tokens = {user_id: issue_token(user_id, "benchmark") for user_id in user_ids}
            self.id = create_game(user_ids[0], NewGame("new-shores", ADDRESSES[1:])).game.id
            for user_id in user_ids:
                submit(self.id, user_id, Submission("join; auto roll off", Channel.API))

    def next_request(self, choose: Callable[[rules.View], rules.Action]) -> Callable[[], object] | None:
        """The next move as a request that is ready to be timed; None once the game is over."""
        with self.app.app_context():
            loaded = LoadedGame(find_game(self.id))
            if loaded.game.is_over:
                return None
            player = loaded.player_at(awaited_seats(loaded.state)[0])
            headers = {"Authorization": f"Bearer {self.tokens[player.user_id or 0]}"}
            body = {"commands": choose(loaded.view(player)).command}
        return partial(self.post, f"/api/v1/games/{self.id}/actions", body, headers)


def store_copies(app: Flask, game_id: str, count: int) -> None:
    """Fill the database with live games that are not due: each a row, four players, and a log entry."""
    with app.app_context():
        tables = Model.metadata.tables
        games, players, entries = tables["games"], tables["players"], tables["log_entries"]
        (game,) = _rows(games, id=game_id)
        seats, entry = _rows(players, game_id=game_id), _rows(entries, game_id=game_id)[0]
        for start in range(0, count, 5000):
            ids = [f"copy{number:08}" for number in range(start, min(start + 5000, count))]
            due = now() + timedelta(days=1)
            db.session.execute(insert(games), [game | {"id": id_, "due_at": due} for id_ in ids])
            db.session.execute(insert(players), [seat | {"id": None, "game_id": id_} for id_ in ids for seat in seats])
            db.session.execute(insert(entries), [entry | {"game_id": id_} for id_ in ids])
            db.session.commit()


def _rows(table: Table, **key: str) -> list[dict[str, Any]]:
    return [dict(row) for row in db.session.execute(select(table).filter_by(**key)).mappings()]


class Stopwatch:
    def __init__(self) -> None:
        self.wall: list[float] = []
        self.cpu: list[float] = []

    def time(self, work: Callable[[], object]) -> None:
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        self.wall.append(time.perf_counter() - wall)
        self.cpu.append(time.process_time() - cpu)


def compare(what: str, measured: Stopwatch, baseline: Stopwatch, mark: float) -> None:
    """Medians. The two were timed in turns, so a busy machine slows both."""
    wall, base_wall, cpu, base_cpu = (
        1000 * statistics.median(times) for times in (measured.wall, baseline.wall, measured.cpu, baseline.cpu)
    )
    print(f"{what}: {wall / base_wall:.2f} times (the mark is {mark})")
    print(f"  {wall:.2f} ms against {base_wall:.2f} ms; of CPU, {cpu:.2f} ms against {base_cpu:.2f} ms", flush=True)

"""One user's ordinary acts that take the server seconds."""

import itertools
import time
from pathlib import Path

from flask import Flask
from sqlalchemy import insert, select

from benchmarks._installation import PATIENCE, Installation, Person
from benchmarks._stage import STRONG
from service.accounts.users import add_user
from service.app import create_app
from service.base.database import Model, connected, db
from service.base.settings import load_settings
from service.games.follow_ups import FollowUp
from service.games.loading import LoadedGame, find_game
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel
from service.games.play.submit import Submission, submit
from service.games.timeouts.sweep import sweep_games
from tests.journeys.harness import local_session
from tests.service.pictures.scenes import all_land

STORED_GAMES = 1000
MOVES_IN_A_STORED_GAME = 10  # the user's own; the bots make more
_NO_LIMIT = 10_000


class HeavyUser:
    """Make it before the server starts, as it stores the user's past games."""

    def __init__(self, seapost: Installation, person: Person, large_map: Path | None) -> None:
        self.seapost, self.person = seapost, person
        self.source = large_map.read_text() if large_map else all_land(26, 40).source
        self._numbers = itertools.count()
        self._app: Flask = create_app(load_settings(seapost.site.environ))
        with connected(self._app):
            user_id = add_user(person.address).id
            self.long_game = _finished_game(user_id, _NO_LIMIT)
            _copy(_finished_game(user_id, MOVES_IN_A_STORED_GAME), STORED_GAMES)
            db.session.execute(Model.metadata.tables["letters"].delete())
            db.session.commit()

    def start_large_games(self) -> None:
        """Until each has sent its first mail with a board."""
        slug = self.person.do("POST", "/scenarios", source=self._variation())["slug"]
        games = [self.person.do("POST", "/games", scenario=slug, bots=5)["id"] for _ in range(6)]
        for game_id in games:
            while self.seapost.next_mail(game_id)[1].kind != "turn":
                pass

    def check_large_maps(self) -> None:
        for _ in range(16):
            assert self.person.do("POST", "/scenarios/check", source=self._variation())["ok"]

    def view_long_game(self) -> None:
        with local_session() as session:
            for _ in range(8):
                session.get(f"{self.seapost.site.url}/games/{self.long_game}", timeout=PATIENCE).raise_for_status()
                self.person.ask("GET", f"/games/{self.long_game}/board.png").raise_for_status()

    def export(self) -> None:
        self.person.ask("GET", "/me/export").raise_for_status()

    def delete(self) -> None:
        """Until the worker has been through all their games."""
        self.person.do("DELETE", "/me", confirm=self.person.address)
        with connected(self._app):
            while db.session.scalar(select(FollowUp.id).limit(1)):
                db.session.rollback()
                time.sleep(0.2)

    def _variation(self) -> str:
        """The same map with one more of its fields turned into a forest."""
        return self.source.replace(" grain", " wood", next(self._numbers) % 100)


def _finished_game(user_id: int, moves: int) -> str:
    """Against three bots. After so many moves the user resigns."""
    game_id = create_game(user_id, NewGame("new-shores", [], bots=["strong"] * 3, allows_spectators=True)).game.id
    for made in itertools.count():
        while sweep_games():
            pass
        loaded = LoadedGame(find_game(game_id))
        if loaded.game.is_over:
            break
        command = STRONG.choose(loaded.view(loaded.player_for(user_id))).command if made < moves else "resign"
        refusal = submit(game_id, user_id, Submission(command, Channel.API)).result.refusal
        assert refusal is None, refusal
    return game_id


def _copy(game_id: str, count: int) -> None:
    """Its row, its players and its whole log."""
    for name, key in [("games", "id"), ("players", "game_id"), ("log_entries", "game_id")]:
        table = Model.metadata.tables[name]
        rows = [dict(row) for row in db.session.execute(select(table).filter_by(**{key: game_id})).mappings()]
        new_id = {"id": None} if name == "players" else {}
        copies = [row | new_id | {key: f"copy{number:08}"} for number in range(count) for row in rows]
        db.session.execute(insert(table), copies)

"""Exporting and deleting an account with 1,000 games, beside one with 10. One real game is copied, with its log."""

import random
import sys
import tempfile
import time
import tracemalloc
from itertools import pairwise
from typing import Any

from sqlalchemy import event, insert, select

import rules
from service.app import create_app
from service.base.database import connected, db
from service.base.settings import load_settings
from service.delivery.outbox import OutgoingMail
from service.games.follow_ups import do_follow_ups
from service.games.models import Game, LogEntry, Player
from service.ops.schema import migrate
from service.profile.deletion import delete_account
from service.profile.export import export_text
from tests.world import World

MOVES = 60
MAILS_IN_A_GAME = 20
LONGEST_LOCK_MS = 250


def played_game(world: World) -> str:
    game_id, seats = world.game("Zelda", "Bob", "Carol", scenario="classic")
    chance = random.Random(1)
    for _ in range(MOVES):
        state = world.load(game_id).state
        seat, actions = next((seat, legal) for seat in seats if (legal := rules.legal_actions(state, seat)))
        world.play(game_id, seats[seat], chance.choice(actions).command)
    return str(game_id)


def copy_game(game_id: str, copies: int, user_id: int) -> None:
    def rows_of(model: Any) -> list[dict[str, Any]]:
        return [dict(row) for row in db.session.execute(select(model.__table__)).mappings()]

    def add(model: Any, rows: list[dict[str, Any]]) -> None:
        db.session.execute(insert(model.__table__), rows)

    [game], players, entries, mails = map(rows_of, (Game, Player, LogEntry, OutgoingMail))
    mail = next(each for each in mails if each["user_id"] == user_id) | {"status": "sent", "text": "x" * 3000}
    for copy in (f"{game_id}{number}" for number in range(copies)):
        add(Game, [game | {"id": copy}])
        add(Player, [each | {"id": None, "game_id": copy} for each in players])
        add(LogEntry, [each | {"game_id": copy} for each in entries])
        add(
            OutgoingMail, [mail | {"id": None, "game_id": copy, "token": f"{copy}-{n}"} for n in range(MAILS_IN_A_GAME)]
        )
    db.session.commit()


def export_figures(user_id: int) -> str:
    tracemalloc.start()
    size = sum(map(len, export_text(user_id)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"export of {size / 1e6:.1f} MB in {peak / 1e6:.1f} MB of memory"


def longest_lock_ms(user_id: int) -> float:
    """The CPU time of the deletion's longest transaction."""
    marks = [time.process_time()]
    event.listen(db.engine, "commit", lambda _: marks.append(time.process_time()))
    delete_account(user_id, "zelda@example.org")
    while do_follow_ups():
        pass
    print(f"  {len(marks) - 1} transactions in {marks[-1] - marks[0]:.1f} CPU s, the first {marks[1] - marks[0]:.3f} s")
    return 1000 * max(later - earlier for earlier, later in pairwise(marks))


def main() -> int:
    for games in (10, 1000):
        with tempfile.TemporaryDirectory() as home, connected(app := create_app(load_settings({"SEAPOST_HOME": home}))):
            migrate()
            world = World(app)
            copy_game(played_game(world), games - 1, zelda := world.user("Zelda"))
            print(f"{games} games: {export_figures(zelda)}", flush=True)
            longest = longest_lock_ms(zelda)
            print(f"  the longest write lock: {longest:.0f} ms of CPU")
    return int(longest > LONGEST_LOCK_MS)


if __name__ == "__main__":
    sys.exit(main())

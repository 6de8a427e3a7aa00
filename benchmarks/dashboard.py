"""Each page of the dashboard with 100,000 games and a million mail rows, beside the same page with one game.

One real game is copied by bulk inserts, evenly over a year. A time is the median of three requests after a first.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Table, case, func, insert, literal, select, text

from service.accounts.models import User
from service.app import create_app
from service.base.database import db
from service.base.settings import load_settings
from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.delivery.suppressions import Suppression
from service.games.models import Game, LogEntry, Player
from service.moderation.models import AuditEntry, Report
from service.moderation.people import add_note
from service.ops.schema import migrate
from tests.browser import Browser
from tests.service.web.admin.club import bounce, reported_talk
from tests.world import START, World

LIMIT_MS = 200
REQUESTS = 3
SHORT_BODY = literal("x" * 200)  # no list reads one
SHORT_MAIL = literal(b"Subject: Hello\n\n" + b"x" * 200)
YEAR = timedelta(days=365)
SEATS = 3
FIRST_ID = 1000  # above those of the real game's rows

PAGES = [
    "/admin",
    "/admin/games",
    "/admin/games?cursor=50000",
    "/admin/games?search=nowhere",
    "/admin/games?search=player",
    "/admin/games?state=stalled",
    "/admin/games?state=playing",
    "/admin/games?state=abandoned",
    "/admin/games?person={person}&state=finished",
    "/admin/games/{game}",
    "/admin/games/{game}/board.svg",
    "/admin/games/{game}/rewind",
    "/admin/people",
    "/admin/people?search=nobody",
    "/admin/people?state=sanctioned",
    "/admin/people/{person}",
    "/admin/reports",
    "/admin/reports?state=dismissed",
    "/admin/reports/1",
    "/admin/mail",
    "/admin/mail?cursor=300000",
    "/admin/mail?state=bounced",
    "/admin/mail?state=retried",
    "/admin/mail?state=sent&person={person}",
    "/admin/mail?search=player",
    "/admin/mail?game={game}",
    "/admin/mail/in",
    "/admin/mail/in?state=robot",
    "/admin/mail/in?state=refused",
    "/admin/mail/in?person={person}",
    "/admin/mail/in?search=nobody@example.org",
    "/admin/mail/stops",
    "/admin/audit",
    "/admin/audit?act=nothing",
    "/admin/audit?person={person}",
    "/admin/audit?search=nothing",
]

Number = ColumnElement[int]
Columns = dict[str, Any]


def copy(model: Any, times: int, changes: Callable[[Number], Columns]) -> None:
    """Insert a table's first row many times over in one statement. `changes` gives SQL in the number of the copy."""
    table: Table = model.__table__
    sample = db.session.execute(select(table).limit(1)).mappings().one()
    numbers = select(literal(0).label("n")).cte(recursive=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n + 1 < times))
    columns = {name: literal(value, table.c[name].type) for name, value in sample.items()} | changes(numbers.c.n)
    db.session.execute(insert(table).from_select(list(columns), select(*columns.values()).select_from(numbers)))
    db.session.commit()


def when(n: Number, of: int) -> Any:
    seconds = (START - YEAR).timestamp() + n * (YEAR.total_seconds() / of)
    return func.strftime("%Y-%m-%d %H:%M:%S.000000", seconds, "unixepoch")


def game_id(n: Number) -> Any:
    return func.printf("g%07d", n)


def fill(games: int) -> None:
    people, outgoing, incoming = games // 5, games * 7, games * 3

    def person(n: Number) -> Number:
        return FIRST_ID + n % people

    def address(n: Number) -> Any:
        return func.printf("player%d@example.org", n % people)

    def game(n: Number) -> Columns:
        status = case((n % 200 == 0, "paused"), (n > games * 0.9, "playing"), else_="finished")
        due_at = case((status == "playing", when(games + n, games)))
        named = {"id": game_id(n), "title": func.printf("Game %d", n)}
        return {**named, "status": status, "due_at": due_at, "created_at": when(n, games)}

    def player(n: Number) -> Columns:
        strikes = case((n % 100 == 0, 2), else_=0)
        return {"id": FIRST_ID + n, "game_id": game_id(n // SEATS), "user_id": person(n), "strikes": strikes}

    def entry(n: Number) -> Columns:
        place = {"game_id": game_id(n // 10), "seq": n % 10 + 1, "created_at": when(n, games * 10)}
        return {**place, "channel": case((n % 10 > 0, "mail"))}

    def outgoing_row(n: Number) -> Columns:
        status = case((n % 500 == 0, "failed"), (n % 9 == 0, "dropped"), else_="sent")
        remark = case(((status != "sent") | (n % 1001 == 0), "hard-bounce: 5.1.1"))
        times = dict.fromkeys(("created_at", "due_at", "finished_at"), when(n, outgoing))
        about = {"id": FIRST_ID + n, "token": func.printf("t%08d", n), "user_id": person(n), "game_id": game_id(n // 7)}
        return {**about, **times, "status": status, "remark": remark, "text": SHORT_BODY}

    def incoming_row(n: Number) -> Columns:
        status = case((n % 5000 == 0, "kept"), (n % 20 == 0, "ignored"), (n % 9 == 0, "refused"), else_="ran")
        about = {"user_id": person(n), "sender": address(n), "game_id": game_id(n // 3), "raw": SHORT_MAIL}
        read = {"fate": status, "remark": case((status == "ignored", "auto-reply")), "received_at": when(n, incoming)}
        return {**about, **read, "id": FIRST_ID + n, "fingerprint": func.printf("f%08d", n)}

    def report(n: Number) -> Columns:
        return {"id": FIRST_ID + n, "accused_id": person(n), "status": case((n % 100 == 0, "open"), else_="resolved")}

    copy(User, people, lambda n: {"id": person(n), "email": address(n), "name": func.printf("Player %d", n)})
    copy(Game, games, game)
    copy(Player, games * SEATS, player)
    copy(LogEntry, games * 10, entry)
    copy(OutgoingMail, outgoing, outgoing_row)
    copy(IncomingMail, incoming, incoming_row)
    copy(Suppression, people // 40, lambda n: {"address": address(n * 40)})
    copy(Report, games // 10, report)
    copy(AuditEntry, games // 2, lambda n: {"id": FIRST_ID + n, "created_at": when(n, games // 2)})


def milliseconds(browser: Browser, path: str) -> tuple[float, float]:
    """Wall time and CPU time."""
    walls, cpus = [], []
    for _ in range(1 + REQUESTS):
        db.session.remove()
        wall, cpu = time.perf_counter(), time.process_time()
        answer = browser.get(path)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
        assert answer.status_code == 200, f"{path} gave {answer.status}"
    return 1000 * statistics.median(walls[1:]), 1000 * statistics.median(cpus[1:])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="each brings ten mail rows and ten log entries")
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as home:
        app = create_app(load_settings({"SEAPOST_HOME": home}))
        with app.app_context():
            migrate()
            world = World(app)
            real_game, seats = world.rolled_game()
            admin = world.user("Ada", admin=True)
            world.rolled_game("Ada", "Dan")  # so that each list must leave out a game of her own
            world.reply(world.new_mail(seats["red"])[-1], "say Hello")
            reported_talk(world, real_game, seats["blue"], seats["red"])
            bounce(world, seats["white"])
            add_note(admin, seats["red"], "A founder of the club")
            browser = world.browser(admin)
            small = [milliseconds(browser, page.format(game=real_game, person=seats["red"])) for page in PAGES]
            db.session.execute(text("PRAGMA cache_size = -500000"))
            fill(games)
            db.session.remove()
            db.engine.dispose()  # the pages get the usual cache
            large = [milliseconds(browser, page.format(game=real_game, person=FIRST_ID)) for page in PAGES]
            db.session.remove()
            db.engine.dispose()
    print(f"{f'SQLite, {games:,} games':<46}{'wall ms':>9}{'CPU ms':>9}{'CPU ms, one game':>18}{'ratio':>7}")
    for page, (wall, cpu), (_, baseline) in zip(PAGES, large, small, strict=True):
        print(f"{page:<46}{wall:>9.0f}{cpu:>9.0f}{baseline:>18.0f}{cpu / baseline:>7.1f}")
    walls, cpus = zip(*large, strict=True)
    print(f"The slowest page took {max(walls):.0f} ms, and at most {max(cpus):.0f} ms of CPU; the limit is {LIMIT_MS}.")
    return max(cpus) > LIMIT_MS


if __name__ == "__main__":
    sys.exit(main())

"""Thirty games at once on PostgreSQL and Redis: `python -m benchmarks.scaled --help`. It needs Linux."""

import argparse
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg
import requests

from benchmarks._crowd import Crowd
from benchmarks._installation import PATIENCE, Person, cpu_seconds, installation
from tests.postgres import Postgres
from tests.programs import eventually, free_port

SUSPENSIONS = 2

_OTHER_PARTS = ("web", "receiver", "scheduler")
_COUNTS = {
    "moves": "SELECT count(*) FROM log_entries WHERE line IS NOT NULL",
    "mails": "SELECT count(*) FROM letters WHERE status = 'sent'",
    "dropped": "SELECT count(*) FROM letters WHERE status = 'dropped'",
    "replies": "SELECT count(*) FROM arrivals",
    "statements": "SELECT sum(calls) FROM pg_stat_statements",
    "loaded": r"SELECT sum(rows) FROM pg_stat_statements WHERE query ~ '^SELECT(.*,)? arrivals\.raw\M'",
}
_WORK_LEFT = """
    SELECT id::text FROM letters WHERE status = 'queued' AND due_at < now() AT TIME ZONE 'UTC' + interval '20 s'
    UNION ALL SELECT id::text FROM arrivals WHERE fate = 'unread'
    UNION ALL SELECT id FROM games WHERE due_at < now() AT TIME ZONE 'UTC'
"""


@contextmanager
def counting_postgres() -> Iterator[tuple[Postgres, psycopg.Connection[Any]]]:
    """A server that counts its statements, and a connection whose own are left out."""
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder))
        with (postgres.folder / "data/postgresql.conf").open("a") as settings:
            settings.write("shared_preload_libraries = 'pg_stat_statements'\n")
        postgres.start()
        try:
            with psycopg.connect(postgres.url("postgres"), autocommit=True) as observer:
                observer.execute("CREATE EXTENSION pg_stat_statements")
                observer.execute("SET pg_stat_statements.track = 'none'")
                yield postgres, observer
        finally:
            postgres.stop()


def measure(checkout: Path | None, workers: int, rounds: int) -> float:
    """Returns the CPU seconds of the play."""
    name, parts = f"{checkout or 'This checkout'}, workers: {workers}", [*_OTHER_PARTS, *["worker"] * workers]
    with counting_postgres() as (postgres, observer), installation(checkout) as seapost:
        site = seapost.site
        site.set(database_url=postgres.url("postgres"))
        site.start_redis(free_port())
        crowd, (moderator,) = Crowd(seapost), seapost.add_people(["moderator"], "--admin")
        site.start(*parts)
        pids = [postgres.server.pid, *(process.popen.pid for process in site.processes)]
        observer.execute("SELECT pg_stat_statements_reset()")
        before = list(map(cpu_seconds, pids))
        crowd.make_games()
        crowd.play(rounds)
        eventually(lambda: not observer.execute(_WORK_LEFT).fetchone(), PATIENCE, "the queues to empty")
        used = [cpu_seconds(pid) - earlier for pid, earlier in zip(pids, before, strict=True)]
        print(f"{name}\n{_report(observer, ['database', 'Redis', *parts], used)}", flush=True)
        if checkout is None:
            failed = moderate(crowd, moderator)
            deadlocks = (postgres.folder / "log").read_text().count("deadlock detected")
            print(f"  {deadlocks} deadlocks; {failed} of {SUSPENSIONS + 2} acts on accounts failed", flush=True)
    return sum(used)


def _report(observer: psycopg.Connection[Any], parts: list[str], used: list[float]) -> str:
    count = {name: int(observer.execute(query).fetchall()[0][0] or 0) for name, query in _COUNTS.items()}
    cpu, moves, mails = sum(used), count["moves"], count["mails"]
    shares = ", ".join(f"{part} {seconds:.1f}" for part, seconds in zip(parts, used, strict=True))
    return (
        f"  {moves} moves and {mails} mails in {cpu:.1f} CPU seconds ({shares})\n"
        f"  {moves / cpu:.1f} moves and {mails / cpu:.1f} mails a CPU-second\n"
        f"  {count['statements']} statements, {count['statements'] / moves:.1f} a move\n"
        f"  {count['loaded']} raw mails loaded for {count['replies']} replies; {count['dropped']} mails dropped"
    )


def moderate(crowd: Crowd, moderator: Person) -> int:
    """Suspend one guest again and again, ban another and let the third leave, all in busy games. Counts failures."""
    found = (moderator.do("GET", f"/admin/people?search={guest.address}")["items"] for guest in crowd.guests[:2])
    suspended, banned = (f"/admin/people/{person['id']}" for (person,) in found)
    leaving, enough, answers = crowd.guests[2], threading.Event(), []
    with ThreadPoolExecutor(len(crowd.rest_games)) as pool:
        busy = [pool.submit(crowd.keep_busy, game_id, enough) for game_id in crowd.rest_games]
        try:
            for _ in range(SUSPENSIONS):
                answers.append(moderator.ask("POST", f"{suspended}/suspend", seconds=3600, reason="A benchmark"))
                if answers[-1].ok:
                    moderator.do("POST", f"/admin/sanctions/{answers[-1].json()['id']}/lift", reason="A benchmark")
                    for game_id in crowd.rest_games:
                        crowd.guests[0].ask("POST", f"/games/{game_id}/actions", commands="back")
            answers.append(moderator.ask("POST", f"{banned}/ban", reason="A benchmark"))
            answers.append(leaving.ask("DELETE", "/me", confirm=leaving.address))
        except requests.Timeout:
            pass  # this act counts as failed, and so do those that were to follow
        finally:
            enough.set()
        for game in busy:
            game.result()
    assert not any(400 <= answer.status_code < 500 for answer in answers), [answer.text for answer in answers]
    return SUSPENSIONS + 2 - sum(answer.ok for answer in answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="another checkout, with a .venv, that plays at the same time")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--rounds", type=int, default=10, help="each is 90 moves by REST and 15 replies by mail")
    options = parser.parse_args()
    checkouts = [None, options.baseline.resolve()] if options.baseline else [None]
    for workers in options.workers:
        with ThreadPoolExecutor() as pool:
            runs = [pool.submit(measure, checkout, workers, options.rounds) for checkout in checkouts]
            seconds = [run.result() for run in runs]
        if options.baseline:
            print(f"CPU against the baseline: {seconds[0] / seconds[1]:.2f} times", flush=True)


if __name__ == "__main__":
    main()

"""Many at once, each in a Seapost of its own on one database, as separate processes would be."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select

from service.base.database import db
from service.games.models import LogEntry
from service.games.timeouts.sweep import sweep_games
from service.mail.incoming.process import read_inbox
from service.mail.incoming.receive import store_mail
from service.mail.outgoing.sending import send_outbox
from tests.installations import opened
from tests.service.api.client import Seat


@pytest.fixture
def at_once(world, environ):
    def run(work, processes, threads=1):
        line = threading.Barrier(processes * threads, timeout=60)

        def thread(app):
            with app.app_context():
                line.wait()
                return work(app)

        def process(_):
            with opened(environ) as app, ThreadPoolExecutor(threads) as pool:
                app.extensions["seapost"].clock = lambda: world.now
                return list(pool.map(thread, [app] * threads))

        with ThreadPoolExecutor(processes) as pool:
            return [result for results in pool.map(process, range(processes)) for result in results]

    return run


def work(app):
    while read_inbox() + sweep_games() + send_outbox():
        pass


def logged(world, game_id):
    world.load(game_id)
    entries = db.session.scalars(select(LogEntry).filter_by(game_id=game_id))
    return Counter(event["type"] for entry in entries for event in entry.events)


@pytest.mark.parametrize(("header", "others_get"), [(None, 422), ("If-Match", 412), ("Idempotency-Key", 200)])
def test_of_twenty_clients_that_race_one_move_one_makes_it(world, at_once, header, others_get):
    game_id, seats = world.game("Alice", "Bob")
    token = world.token(seats["red"])
    etag = Seat(world.app, token, game_id).get(f"games/{game_id}").headers["ETag"]
    headers = {header: etag.strip('"') if header == "Idempotency-Key" else etag} if header else {}

    answers = at_once(lambda app: Seat(app, token, game_id).play("roll", headers=headers), processes=2, threads=10)

    made_it = [each for each in answers if each.status_code == 200 and "Idempotency-Replayed" not in each.headers]
    assert len(made_it) == 1
    assert [each.status_code for each in answers if each is not made_it[0]] == [others_get] * 19
    assert logged(world, game_id)["rolled"] == 1


def test_a_reply_that_reaches_every_receiver_and_every_worker_at_once_runs_once(world, at_once):
    game_id, seats = world.game("Alice", "Bob")
    prompt = world.new_mail(seats["red"])[-1]
    raw = prompt.answer("say Only once").as_bytes()

    stored = at_once(lambda app: store_mail(raw, prompt.to, prompt.reply_to, "smtp"), processes=2, threads=3)
    at_once(work, processes=2)

    assert stored.count(True) == 1 and logged(world, game_id)["said"] == 1


def test_two_workers_time_no_one_out_twice_and_send_no_mail_twice(world, at_once):
    games = [world.rolled_game(f"Ann{number}", f"Bob{number}", turn_seconds=600) for number in range(3)]
    at_once(work, processes=2)
    for _, seats in games:
        assert [mail.kind for mail in world.new_mail(seats["red"]) if mail.ready_made] == ["turn"]
        world.new_mail(seats["blue"])

    world.now += timedelta(seconds=601)
    at_once(work, processes=2)

    for game_id, seats in games:
        assert logged(world, game_id)["timed_out"] == world.load(game_id).player_at("red").timeouts == 1
        assert [mail.kind for mail in world.new_mail(seats["red"])] == ["timeout"]
        assert [mail.kind for mail in world.new_mail(seats["blue"])] == ["turn"]


def test_a_reader_sees_one_moment_whatever_is_committed_meanwhile(world, at_once):
    game_id, seats = world.game("Alice", "Bob")
    last_seq = world.load(game_id).game.last_seq

    at_once(lambda app: world.play(game_id, seats["red"], "roll"), processes=1)

    assert max(db.session.scalars(select(LogEntry.seq))) == last_seq < world.load(game_id).game.last_seq

"""Games by mail and REST while everything under them fails in turn.

FAULTS=full plays the long form, and FAULT_SEED picks other moves and another order of faults.
"""

import os
import random
import time
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import pytest

from service.base.database import db
from service.games.loading import LoadedGame, find_game
from service.ops.schema import migrate
from tests.installations import opened, seapost
from tests.journeys.faults import audit
from tests.journeys.faults.players import Crowd, MailPlayer, RestPlayer
from tests.journeys.faults.stage import Stage
from tests.journeys.harness import Site
from tests.postgres import running_postgres
from tests.programs import eventually

pytestmark = pytest.mark.slow


class Size(NamedTuple):
    games: int
    rounds: int  # each has every fault once
    submissions: int  # the fewest of each player
    parts: str
    patience: int  # seconds for any one wait


SHORT = Size(games=6, rounds=1, submissions=3, parts="web web worker worker receiver scheduler", patience=60)
FULL = Size(
    games=50, rounds=4, submissions=8, parts="web web worker worker worker receiver receiver scheduler", patience=300
)
SIZE = FULL if os.environ.get("FAULTS") == "full" else SHORT
SEED = os.environ.get("FAULT_SEED", "1")


@pytest.fixture
def site(tmp_path):
    """Unlike in other journeys, the logs may hold a trace of what failed."""
    site = Site(tmp_path)
    site.set(sweep_seconds=0.5, rate_limits="off")
    yield site
    site.close()


def test_nothing_is_lost_or_doubled_on_postgresql_and_redis(site):
    with running_postgres() as postgres:
        site.set(database_url=postgres.url("postgres"))
        stage = Stage(site, SIZE.parts.split(), random.Random(SEED), postgres)
        faults = [
            *(Fault(partial(stage.killed, name)) for name in ("web", "receiver", "scheduler")),
            *[Fault(partial(stage.killed, "worker"), may_repeat_mail=True)] * 2,
            Fault(stage.without_redis, play_goes_on=True),
            Fault(stage.with_redis_frozen, play_goes_on=True),
            Fault(stage.with_redis_emptied, play_goes_on=True),
            Fault(stage.without_postgres, may_repeat_mail=True),
            Fault(stage.without_mail_server, may_repeat_mail=True),
        ]
        play_through(stage, faults)


def test_nothing_is_lost_or_doubled_on_the_embedded_defaults(site):
    stage = Stage(site, ["up"], random.Random(SEED))
    faults = [
        *[Fault(partial(stage.killed, "up"), may_repeat_mail=True)] * 4,
        Fault(stage.without_mail_server, may_repeat_mail=True),
    ]
    play_through(stage, faults)


class Fault(NamedTuple):
    lasting: object  # makes a context in which it lasts
    may_repeat_mail: bool = False
    play_goes_on: bool = False


def play_through(stage, faults):
    with opened(stage.site.environ), ExitStack() as running:
        migrate()
        crowd = Crowd(stage, SIZE.games, SEED)
        db.session.close()
        running.callback(stage.mail_server.stop)
        running.callback(stage.site.close)
        stage.start()

        with crowd.playing():
            spans = [inflict(fault, stage, crowd) for fault in shuffled(faults * SIZE.rounds, stage.chance)]
            stage.site.run("backup", "under-load")
            wait_for(
                lambda: crowd.count() and all(len(each.acknowledged) >= SIZE.submissions for each in crowd.players)
            )
        db.engine.dispose()
        wait_for(audit.has_settled)
        stage.expect_all_running()
        running.close()

        check_all(stage, crowd, list(filter(None, spans)))
    check_backup(stage, crowd)


def shuffled(faults, chance):
    return chance.sample(faults, len(faults))


def wait_for(check):
    eventually(check, SIZE.patience, what="the games to get on")


def wait_for_moves(crowd, count):
    """Of both kinds. A mail player moves only after a mail has come, so this shows that mail flows too."""
    goals = {kind: crowd.count(kind) + count for kind in (RestPlayer, MailPlayer)}
    wait_for(lambda: all(crowd.count(kind) >= goal for kind, goal in goals.items()))


def inflict(fault, stage, crowd):
    """Returns the span of time in which it may have cut off the record of a mail, if it can."""
    wait_for_moves(crowd, 1)
    time.sleep(stage.chance.random() / 2)
    stage.expect_all_running()
    began = time.monotonic()
    with fault.lasting():
        if fault.play_goes_on:
            mails = len(stage.mail_server.copies)
            wait_for_moves(crowd, 3)
            wait_for(lambda: len(stage.mail_server.copies) > mails + 3)
        else:
            time.sleep(stage.chance.uniform(0.2, 1.5))
    return (began, time.monotonic() + 1) if fault.may_repeat_mail else None


def check_all(stage, crowd, spans):
    for game_id in {player.game_id for player in crowd.players}:
        audit.expect_log_replays_to_snapshot(LoadedGame(find_game(game_id)))
    refused = sum(map(audit.expect_each_submission_once, crowd.players))
    awaited = sum(audit.expect_current_prompt(each, stage.mail_server.inboxes[each.address]) for each in crowd.players)
    repeats = audit.expect_each_mail_once(stage.mail_server.copies, spans)

    print(f"{crowd.count()} submissions, {refused} refused; {len(stage.mail_server.copies)} mails, {repeats} repeated")
    assert refused <= len(spans) and awaited >= SIZE.games


def check_backup(stage, crowd):
    """Whichever database it was taken from, it goes into SQLite."""
    environ = {"SEAPOST_HOME": str(stage.site.folder / "restored")}
    assert seapost(environ, "restore", stage.site.folder / "under-load").exit_code == 0
    with opened(environ):
        for game_id in {player.game_id for player in crowd.players}:
            audit.expect_log_replays_to_snapshot(LoadedGame(find_game(game_id)))

"""Whatever spans a person's games goes one game at a time."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, func, select, update

from service.accounts.api_tokens import caller_with
from service.base.database import db
from service.base.errors import Unauthorised
from service.delivery.outbox import OutgoingMail
from service.games.follow_ups import DONE_BEFORE_ANSWERING, FollowUp, do_follow_ups
from service.games.models import Game, Player
from service.moderation.sanctions import ban, lift_sanction, suspend
from service.opponents.backlogs import backlogs
from service.ops.schema import migrate
from service.profile.deletion import delete_account
from service.profile.preferences import rename, set_mail_stopped
from tests.installations import opened
from tests.service.profile.test_deletion import tables_that_hold
from tests.world import World

MANY = DONE_BEFORE_ANSWERING + 2

ACTS = {
    "suspend": lambda root, zelda: suspend(root, zelda, 3600, "Rude."),
    "ban": lambda root, zelda: ban(root, zelda, "Rude."),
    "delete": lambda root, zelda: delete_account(zelda, "zelda@example.org"),
    "stop": lambda root, zelda: set_mail_stopped(zelda, True),
    "rename": lambda root, zelda: rename(zelda, "Zoe"),
}


def games_of_zelda(world, count):
    return [world.game("Zelda", "Bob")[0] for _ in range(count)], world.user("Zelda")


def seats_held_by(user_id):
    db.session.rollback()
    return db.session.scalar(select(func.count(Player.id)).filter_by(user_id=user_id, bot=None))


@pytest.mark.parametrize("act", ACTS)
def test_no_transaction_changes_two_games(world, act):
    game_ids, zelda = games_of_zelda(world, 2)
    root, changed = world.user("Root", admin=True), [set()]
    session = db.session()

    @event.listens_for(db.engine, "before_cursor_execute")
    def note_games(connection, cursor, statement, parameters, context, is_many):
        if statement.startswith("UPDATE games"):
            changed[-1] |= {each for each in game_ids if each in str(parameters)}

    event.listen(session, "after_commit", lambda _: changed.append(set()))
    ACTS[act](root, zelda)
    assert sorted(sorted(games) for games in changed if games) == [[game_id] for game_id in sorted(game_ids)]


def test_a_deleted_account_is_shut_at_once_and_a_later_process_finishes_its_games(world, environ):
    _, zelda = games_of_zelda(world, MANY)
    token = world.token(zelda)
    delete_account(zelda, "zelda@example.org")
    with pytest.raises(Unauthorised):
        caller_with(token)
    assert seats_held_by(zelda) == 2
    with opened(environ) as later:
        World(later)
        assert do_follow_ups() == 3
    assert seats_held_by(zelda) == 0 and tables_that_hold("zelda") == []
    assert db.session.scalars(select(OutgoingMail.id).filter_by(user_id=zelda)).all() == []


def test_a_suspension_that_is_lifted_half_way_leaves_every_seat_with_its_person(world):
    _, zelda = games_of_zelda(world, MANY)
    root = world.user("Root", admin=True)
    sanction = suspend(root, zelda, 3600, "Rude.")
    assert seats_held_by(zelda) == 2
    lift_sanction(root, sanction.id, "A mistake.")
    do_follow_ups()
    assert seats_held_by(zelda) == MANY


def test_a_broken_game_is_set_back_and_named_while_the_others_go_on(world):
    game_ids, zelda = games_of_zelda(world, 2)
    broken = update(Game).filter_by(id=min(game_ids))
    snapshot = world.load(min(game_ids)).game.snapshot
    db.session.execute(broken.values(snapshot=b"broken"))
    db.session.commit()
    ban(world.user("Root", admin=True), zelda, "Rude.")
    assert seats_held_by(zelda) == 1
    [stuck] = [item for backlog in backlogs() for item in backlog.stuck]
    assert min(game_ids) in stuck.reason
    db.session.execute(broken.values(snapshot=snapshot))
    db.session.commit()
    world.now = db.session.scalar(select(FollowUp.due_at))
    assert do_follow_ups() == 1 and seats_held_by(zelda) == 0


@pytest.mark.slow
def test_postgresql_logs_no_deadlock_while_moves_run(postgres, tmp_path):
    log = postgres.folder / "log"
    logged_before = len(log.read_text())
    with postgres.database() as url, opened({"SEAPOST_HOME": str(tmp_path), "SEAPOST_DATABASE_URL": url}) as app:
        migrate()
        world, done = World(app), threading.Event()
        game_ids, zelda = games_of_zelda(world, MANY)
        root, bob = world.user("Root", admin=True), world.user("Bob")

        def keep_playing(mine):
            changes = 0
            with app.app_context():
                while not done.is_set():
                    for game_id in mine:
                        changes += bool(world.play(game_id, bob, "roll").applied)
                        changes += bool(world.play(game_id, bob, "say Hello").applied)
                    do_follow_ups()
            return changes

        with ThreadPoolExecutor(3) as threads:
            players = [threads.submit(keep_playing, sorted(game_ids, reverse=True)[at::3]) for at in range(3)]
            try:
                for act in ("suspend", "ban"):
                    lift_sanction(root, ACTS[act](root, zelda).id, "Enough.")
                for act in ("rename", "stop", "delete"):
                    ACTS[act](root, zelda)
            finally:
                done.set()
        while do_follow_ups():
            pass
        assert "deadlock" not in log.read_text()[logged_before:]
        assert all(player.result() > 0 for player in players)
        assert seats_held_by(zelda) == 0 and db.session.scalars(select(FollowUp)).all() == []

"""When reviews are worked out, and what becomes of one that fails."""

import json
from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from service.base.database import db
from service.base.errors import Failure
from service.base.locks import try_lock
from service.games.history.log import mainline
from service.games.review import decisions, queue
from service.games.review.models import Review
from service.games.review.queue import MOST_SETBACKS, REST, work_out_reviews
from service.opponents.backlogs import backlogs
from service.ops.pruning import prune
from service.profile.deletion import delete_account
from service.profile.export import export_text
from tests.service.games.review.games import asked, race, reviewed, thrown_away, work_out_all


@pytest.fixture(autouse=True)
def one_slice_for_each(monkeypatch):
    monkeypatch.setattr(queue, "SLICE_SECONDS", 600)


def complete():
    db.session.expire_all()
    return [review.findings.is_complete for review in db.session.scalars(select(Review).order_by(Review.id))]


def test_a_running_game_costs_nothing_and_gets_no_advice(world):
    game_id, seats = race(world)
    with pytest.raises(Failure, match="not over"):
        asked(world, game_id, seats["red"])
    assert complete() == []


def test_a_game_that_is_over_stays_so(world):
    game_id, seats = thrown_away(world)
    assert world.play(game_id, seats["blue"], "undo").refusal.code == "game_over"


def test_reviews_that_no_one_waits_for_follow_the_mail_with_a_rest_between(world):
    game_id, seats = thrown_away(world)
    for expected in ([False, False], [True, False], [True, True]):
        work_out_all()
        assert complete() == expected
        world.now += REST
    assert asked(world, game_id, seats["red"]).moments


def test_one_that_is_asked_for_goes_first_and_at_once(world):
    game_id, seats = thrown_away(world)
    assert asked(world, game_id, seats["blue"]) is None
    work_out_all()
    assert complete() == [False, True]


def test_a_game_from_before_there_were_reviews_gets_one_on_request(world):
    game_id, seats = thrown_away(world)
    db.session.execute(delete(Review))
    db.session.commit()
    assert asked(world, game_id, seats["red"]) is asked(world, game_id, seats["red"]) is None
    work_out_all()
    assert complete() == [True]


def test_one_that_another_worker_has_is_left_to_it(world):
    game_id, seats = thrown_away(world)
    asked(world, game_id, seats["red"])
    with try_lock("reviews", db.session.scalar(select(Review.id).where(Review.is_asked_for))):
        assert work_out_reviews() == 0
    assert work_out_reviews() == 1


def test_only_so_many_decisions_are_judged(world, monkeypatch):
    monkeypatch.setattr(decisions, "MOST_DECISIONS", 1)
    game_id, seats = thrown_away(world)
    assert reviewed(world, game_id, seats["red"]).decisions_judged == 1


def test_one_that_fails_holds_up_no_other_says_so_and_is_tried_anew_later(world):
    (broken, _), (sound, _) = thrown_away(world), thrown_away(world)
    start = mainline(world.load(broken))[0]
    snapshot, start.snapshot = start.snapshot, b"damaged"
    db.session.commit()
    assert asked(world, broken) is None
    assert reviewed(world, sound).is_complete

    for _ in range(MOST_SETBACKS - 1):
        assert asked(world, broken) is None
        world.now += timedelta(minutes=1)
        work_out_all()
    with pytest.raises(Failure, match="ran into a fault"):
        asked(world, broken)
    assert {broken in item.reason for backlog in backlogs() for item in backlog.stuck} == {True}

    mainline(world.load(broken))[0].snapshot = snapshot
    db.session.commit()
    world.now += timedelta(days=2)
    while prune():
        pass
    assert reviewed(world, broken).is_complete


def test_an_export_has_the_persons_own_review_and_a_deletion_spoils_no_other(world):
    game_id, seats = thrown_away(world)
    for user_id in seats.values():
        reviewed(world, game_id, user_id)
    red, blue = (json.loads("".join(export_text(user_id)))["games"][0]["review"] for user_id in seats.values())
    assert red["moments"][0]["played"] == "end" and blue["moments"] == []
    delete_account(seats["blue"], world.address(seats["blue"]))
    assert asked(world, game_id, seats["red"]).to_json() == red

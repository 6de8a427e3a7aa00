import pytest

from service.base.database import db, transactional
from service.delivery.mail_types import Invitation, Prompt, Reminder, Resend, Update
from service.delivery.outbox import OutgoingMail, queue_mail
from service.mail.outgoing.policy import ANOTHER_WILL_ASK, NOTHING_NEW, STALE

queue = transactional(queue_mail)


def outcome(world, mail):
    mail_id = mail.id
    world.work()
    mail = db.session.get_one(OutgoingMail, mail_id)
    return mail.status, mail.remark


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (Invitation(), ("dropped", STALE)),
        (Prompt("an earlier decision", 1), ("dropped", STALE)),
        (Reminder("an earlier decision"), ("dropped", STALE)),
        (Update("notice"), ("dropped", NOTHING_NEW)),
        (Resend(), ("sent", None)),
    ],
)
def test_a_dropped_mail_keeps_the_reason(world, body, expected):
    game, seats = world.rolled_game()
    world.work()
    assert outcome(world, queue(body, seats["red"], game)) == expected


def test_an_update_gives_way_to_a_prompt_that_is_queued_behind_it(world):
    game, seats = world.rolled_game()
    world.work()
    update = queue(Update("notice"), seats["blue"], game)
    world.play(game, seats["red"], "end")
    assert outcome(world, update) == ("dropped", ANOTHER_WILL_ASK)
    assert world.new_mail(seats["blue"])[-1].kind == "turn"


@pytest.fixture
def delaying(world, configure):
    """A game in which blue has just written to the table through the API, and red is about to end the turn."""
    game, seats = world.rolled_game()
    world.play(game, seats["blue"], "say Here I am.")
    world.new_mail(seats["blue"])
    configure(delay_prompts=True)
    return game, seats


def test_a_prompt_to_someone_who_is_online_waits_one_sweep(world, delaying):
    game, seats = delaying
    world.play(game, seats["red"], "end")
    assert world.new_mail(seats["blue"]) == []
    world.wait(seconds=5)
    assert [mail.kind for mail in world.new_mail(seats["blue"])] == ["turn"]


def test_whoever_moves_within_that_sweep_gets_no_prompt(world, delaying):
    game, seats = delaying
    world.play(game, seats["red"], "end")
    world.work()
    world.play(game, seats["blue"], "end")
    world.wait(seconds=5)
    assert world.new_mail(seats["blue"]) == []


def test_a_prompt_to_someone_who_has_gone_goes_at_once(world, delaying):
    game, seats = delaying
    world.wait(minutes=2)
    world.play(game, seats["red"], "end")
    assert [mail.kind for mail in world.new_mail(seats["blue"])] == ["turn"]


def test_a_prompt_to_someone_who_last_wrote_by_mail_goes_at_once(world, delaying):
    game, seats = delaying
    world.reply(world.new_mail(seats["white"])[-1], "say Me too.")
    world.play(game, seats["red"], "end")
    world.play(game, seats["blue"], "end")
    assert [mail.kind for mail in world.new_mail(seats["white"])] == ["turn"]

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

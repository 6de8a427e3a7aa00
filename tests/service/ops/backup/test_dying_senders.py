"""A worker that dies between handing a mail over and noting that."""

from datetime import timedelta

import pytest

from service.base.locks import try_lock
from service.mail.incoming.process import read_inbox
from service.mail.incoming.receive import store_mail
from service.mail.outgoing.sending import send_outbox
from service.mail.outgoing.transports import BuiltInMailbox


class Death(BaseException):
    pass


@pytest.fixture
def send_one_and_die(monkeypatch):
    deliver = BuiltInMailbox.send

    def deliver_and_die(mailbox, envelope, earlier_tries):
        deliver(mailbox, envelope)
        raise Death

    def send():
        with monkeypatch.context() as patch:
            patch.setattr(BuiltInMailbox, "send", deliver_and_die)
            with pytest.raises(Death):
                send_outbox()

    return send


def test_the_mail_goes_again_a_sweep_later_under_the_same_message_id(world, send_one_and_die):
    game_id, seats = world.rolled_game("Alice", "Bob")
    world.new_mail(seats["blue"])
    world.play(game_id, seats["red"], "end")

    send_one_and_die()
    world.wait(seconds=5)

    first, second = world.new_mail(seats["blue"])
    assert first.message["Message-ID"] == second.message["Message-ID"]


def test_a_new_prompt_does_not_hide_in_a_mail_that_goes_for_the_second_time(world, send_one_and_die):
    game_id, seats = world.rolled_game("Alice", "Bob")
    prompt = world.new_mail(seats["red"])[-1]
    store_mail(prompt.answer("board").as_bytes(), prompt.to, prompt.reply_to, "smtp")
    read_inbox()
    send_one_and_die()

    world.now += timedelta(seconds=1)
    world.play(game_id, seats["red"], "end")
    world.play(game_id, seats["blue"], "end")
    world.wait(seconds=5)

    receipt, again, turn = world.new_mail(seats["red"])
    assert receipt.message["Message-ID"] == again.message["Message-ID"] != turn.message["Message-ID"]
    assert (turn.kind, "roll" in turn.ready_made) == ("turn", True)


def test_a_living_sender_keeps_its_reader_however_long_it_takes(world):
    _, seats = world.rolled_game("Alice", "Bob")

    with try_lock("outbox", seats["red"]) as is_ours:
        world.wait(minutes=10)
        assert is_ours and world.new_mail(seats["red"]) == []

    assert world.new_mail(seats["red"])[-1].kind == "turn"

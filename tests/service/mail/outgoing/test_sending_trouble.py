"""Slow servers, and refusals that are no fault of the reader's."""

import threading
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from rules.state.message import Message
from service.base.database import db, transactional
from service.delivery.mail_types import Note
from service.delivery.outbox import OutgoingMail, queue_mail
from service.delivery.suppressions import Suppression
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Status
from service.mail.incoming.receive import store_mail
from service.mail.outgoing import transports
from service.mail.outgoing.sending import send_outbox
from service.opponents.backlogs import backlogs
from service.profile.deletion import delete_account
from tests.programs import eventually
from worker.queue_threads import queue_threads

OUR_TROUBLES = [
    "550 Requested action not taken: mailbox unavailable. Mail send limit exceeded, try again later",
    "550 5.7.1 Daily sending quota exceeded",
    "421 4.7.0 Try again later, closing connection",
]
GMAILS_CAP = """\
From: Mail Delivery Subsystem <mailer-daemon@googlemail.com>
To: {to}
Message-ID: <{number}@mail.example.org>
Subject: Delivery Status Notification (Failure)
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

You have reached a limit for sending mail. Your message was not sent.
--b
Content-Type: message/delivery-status

Final-Recipient: rfc822; {reader}
Action: {action}
Status: 5.0.0
Diagnostic-Code: smtp; You have reached a limit for sending mail. Your message was not sent.
--b--
"""


def write_to(world, *names):
    for name in names:
        transactional(queue_mail)(Note("notice", Message("Hello"), (Message("Hello."),)), world.user(name))


def send_back(world, mail, action="failed"):
    raw = GMAILS_CAP.format(to=mail.reply_to, reader=mail.to, number=world.now.timestamp(), action=action)
    store_mail(raw.encode(), "", mail.reply_to, way_in="smtp")
    world.work()


def red(world, game):
    return world.load(game).player_at("red")


def test_five_invitations_that_hang_at_rcpt_hold_up_no_other_mail(app, world, sink):
    sink.stalls_at = {f"slow{number}@example.org" for number in range(5)}
    sink.start()
    create_game(world.user("Alice"), NewGame("classic-large", sorted(sink.stalls_at)))
    with queue_threads(app):
        send_outbox()
        eventually(lambda: len(sink.stalled) == 3)
        write_to(world, "Bob")
        send_outbox()
        eventually(lambda: sink.to("bob@example.org"))
        assert len(sink.stalled) == 3
        sink.stalls_at = set()
        eventually(lambda: sum(mail.kind == "invite" for mail in sink.mails) == 5)


def test_a_slow_recipient_is_set_back_and_a_slow_final_dot_is_waited_for(world, sink, monkeypatch):
    monkeypatch.setattr(transports, "RECIPIENT_SECONDS", (0.2, 30))
    monkeypatch.setattr(transports, "TIMEOUT_SECONDS", 0.5)
    sink.stalls_at, sink.dot_seconds = {"bob@example.org"}, 0.7
    sink.start()
    write_to(world, "Bob", "Carol")
    world.work()
    assert [mail.to for mail in sink.mails] == ["carol@example.org"]
    assert [item.name for item in backlogs()[0].stuck] == ["outgoing mail 1"]
    sink.stalls_at, sink.dot_seconds = set(), 0
    world.wait(minutes=1)
    assert [mail.to for mail in sink.mails] == ["carol@example.org", "bob@example.org"]


@pytest.mark.parametrize("limit", [1, 3])
def test_mail_goes_over_as_many_connections_as_are_allowed(app, world, sink, configure, limit):
    configure(smtp_connections=limit)
    names = [f"Reader{number}" for number in range(6)]
    sink.stalls_at = {f"{name.lower()}@example.org" for name in names}
    sink.start()
    write_to(world, *names)
    with queue_threads(app):
        send_outbox()
        eventually(lambda: len(sink.stalled) == limit)
        sink.stalls_at = set()
        eventually(lambda: len(sink.mails) == 6)
    assert len(sink.peers) == limit


def test_a_server_that_takes_one_connection_gets_all_mail_over_that_one(app, world, sink):
    sink.most_connections, sink.stalls_at = 1, {f"reader{number}@example.org" for number in range(6)}
    sink.start()
    write_to(world, *(f"Reader{number}" for number in range(6)))
    with queue_threads(app):
        send_outbox()
        eventually(lambda: sink.stalled and [each.name for each in threading.enumerate()].count("outbox") == 1)
        assert sink.turned_away and db.session.scalar(select(func.max(OutgoingMail.attempts))) == 0
        sink.stalls_at = set()
    world.wait(minutes=1)
    assert len(sink.mails) == 6


def test_mail_that_is_out_of_date_opens_no_connection(world, sink):
    game, seats = world.rolled_game("Alice", "Bob")
    world.play(game, seats["red"], "end")
    world.work()  # the server is down
    tries = select(func.max(OutgoingMail.attempts)).filter_by(type="invitation", status="dropped")
    assert db.session.scalar(tries) == 0


@pytest.mark.parametrize("answer", OUR_TROUBLES)
def test_a_refusal_that_is_our_trouble_costs_the_player_nothing_and_holds_up_no_other(world, sink, answer):
    game, seats = world.game("Alice", "Bob")
    address = world.address(seats["red"])
    sink.answers = {address: answer}
    sink.start()
    write_to(world, "Carol")
    world.work()
    assert sink.to("carol@example.org")
    for _ in range(12):
        world.wait(days=1)
    sink.answers = {}
    world.wait(hours=1)
    assert [mail.kind for mail in sink.to(address)] == ["turn"] and db.session.get(Suppression, address) is None
    assert (red(world, game).timeouts, red(world, game).deadline) == (0, world.now + timedelta(days=2))


def test_a_turn_mail_that_comes_back_over_our_daily_cap_goes_again_and_its_clock_holds(world):
    game, seats = world.game("Alice", "Bob")
    (mail,) = world.new_mail(seats["red"])
    for _ in range(3):
        send_back(world, mail)
        assert world.new_mail(seats["red"]) == []
        world.wait(days=1)
        (mail,) = world.new_mail(seats["red"])
    assert mail.kind == "turn" and db.session.get(Suppression, mail.to) is None
    assert (red(world, game).timeouts, red(world, game).deadline) == (0, world.now + timedelta(days=2))


def test_a_report_that_the_server_is_still_trying_sends_nothing_twice(world):
    _, seats = world.game("Alice", "Bob")
    send_back(world, world.new_mail(seats["red"])[0], action="delayed")
    world.wait(hours=1)
    assert world.new_mail(seats["red"]) == []


def test_returning_every_mail_does_not_stall_a_game_for_ever(world):
    game, seats = world.game("Alice", "Bob")
    for _ in range(20):
        for mail in world.new_mail(seats["red"]):
            send_back(world, mail)
        world.wait(days=1)
    assert red(world, game).timeouts > 0


def test_a_guest_whose_invitation_bounced_may_join_and_delete_their_account(world, sink):
    sink.answers = {"bob@example.org": "552 5.2.2 Mailbox full"}
    sink.start()
    game = create_game(world.user("Alice"), NewGame("classic", ["bob@example.org"], bots=["random"])).game.id
    world.work()
    world.play(game, world.user("Bob"), "join")
    delete_account(world.user("Bob"), "bob@example.org")
    world.wait(days=5)
    write_to(world, "Carol")
    world.work()
    assert sink.to("carol@example.org") and world.load(game).game.status == Status.PLAYING

from urllib.parse import quote

import pytest
from sqlalchemy import select

from service.base.database import db
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.suppressions import Suppression, suppression_of
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel
from service.games.play.submit import Submission, submit
from service.mail.outgoing.rejections import Rejected
from service.mail.outgoing.sending import OUTBOX
from tests.sink import PASSWORD, certificate_for


def invite(world, *names):
    create_game(world.user("Alice"), NewGame("classic", [f"{name}@example.org" for name in names], bots=["random"]))
    world.work()


def test_when_the_server_comes_back_each_waiting_player_gets_the_current_mail_once(world, sink):
    game, seats = world.rolled_game("Alice", "Bob")
    world.wait(minutes=5)
    world.play(game, seats["red"], "end")
    world.wait(hours=40)
    sink.start()
    world.wait(minutes=1)
    world.wait(minutes=1)
    assert [mail.kind for mail in sink.mails if mail.to == world.address(seats["blue"])] == ["turn"]
    assert [mail.kind for mail in sink.mails if mail.ready_made] == ["turn"]


def test_one_bad_address_holds_up_no_other_and_a_retry_keeps_its_message_id(world, sink):
    sink.answers = {"gone@example.org": "550 5.1.1 No such user", "busy@example.org": "451 4.2.0 Later"}
    sink.start()
    create_game(world.user("Alice"), NewGame("classic", ["gone@example.org", "busy@example.org", "bob@example.org"]))
    world.work()
    assert [mail.to for mail in sink.mails if mail.kind == "invite"] == ["bob@example.org"]
    gone, busy, *_ = db.session.scalars(select(OutgoingMail).order_by(OutgoingMail.id))
    assert (gone.status, busy.status) == (DeliveryStatus.FAILED, DeliveryStatus.QUEUED)

    sink.answers = {}
    world.wait(seconds=5)
    assert busy.token in sink.mails[-1].message["Message-ID"]


def test_a_reminder_that_comes_due_first_does_not_take_the_turn_mails_place(world, sink):
    _, seats = world.rolled_game("Alice", "Bob")
    for _ in range(6):
        world.wait(minutes=1)
    world.wait(hours=40)
    sink.start()
    world.wait(seconds=5)
    world.wait(minutes=1)
    assert [mail.kind for mail in sink.to(world.address(seats["red"]))] == ["turn"]


def test_a_long_outage_gives_no_letter_up_even_if_greylisting_follows(world, sink):
    invite(world, "bob")
    for _ in range(12):
        world.wait(days=1)
    sink.answers = {"bob@example.org": "450 4.7.1 Greylisted"}
    sink.start()
    world.wait(minutes=1)
    sink.answers = {}
    world.wait(minutes=1)
    assert [mail.kind for mail in sink.mails if mail.to == "bob@example.org"] == ["invite"]


def test_a_mail_over_which_the_server_hangs_up_holds_up_no_other(world, sink):
    sink.hangs_up_on = "bob@example.org"
    sink.start()
    invite(world, "bob", "carol")
    assert [mail.to for mail in sink.mails] == ["carol@example.org"]


@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
def test_a_provider_that_refuses_a_tagged_sender_gets_the_plain_one(world, sink, step):
    sink.refuses_tags_at = step
    sink.start()
    invite(world, "bob", "carol")
    assert sink.senders == ["play@seapost.localhost"] * 2


def test_only_an_address_that_does_not_exist_is_stopped_at_once(world, sink):
    sink.answers = {"gone@example.org": "550 5.1.1 No such user", "full@example.org": "552 5.2.2 Mailbox full"}
    sink.start()
    invite(world, "gone", "full")
    assert suppression_of("gone@example.org").why == "hard-bounce"
    assert suppression_of("full@example.org") is None and db.session.get(Suppression, "full@example.org").bad_days == 1
    assert "Gone cannot be reached by mail" in sink.to("alice@example.org")[0].text


@pytest.mark.parametrize(
    ("code", "answer", "bounce"),
    [
        (550, "5.1.1 <spam.lover@example.org>: Recipient address rejected: User unknown", "hard-bounce"),
        (550, "Requested action not taken: mailbox unavailable", "hard-bounce"),
        (550, "5.2.1 This account is disabled", "soft-bounce"),
        (550, "Mailbox is full", "soft-bounce"),
        (550, "5.7.1 Blocked by policy", None),
        (550, "Your host 10.5.1.1 is on a blocklist", None),
        (550, "5.1.0 <play+b-1@example.org>: Sender address rejected: User unknown", None),
        (554, "5.7.1 Relay access denied", None),
        (450, "4.1.1 User unknown, try later", None),
    ],
)
def test_a_refusal_counts_against_an_address_only_if_it_is_about_the_address(code, answer, bounce):
    assert Rejected(code, answer, of_recipient=True).bounce == bounce


@pytest.mark.parametrize(("scheme", "option"), [("smtps", "ssl_context"), ("smtp+starttls", "tls_context")])
@pytest.mark.parametrize(
    ("made_for", "is_trusted", "goes"),
    [("IP:127.0.0.1", True, True), ("IP:127.0.0.1", False, False), ("DNS:other.example.org", True, False)],
)
def test_tls_needs_a_trusted_certificate_for_that_very_host(
    world, sink, configure, tmp_path, monkeypatch, scheme, option, made_for, is_trusted, goes
):
    context, certificate = certificate_for(made_for, tmp_path)
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    sink.start(**{option: context})
    configure(smtp_url=f"{scheme}://play:{quote(PASSWORD, safe='')}@127.0.0.1:{sink.port}")
    invite(world, "bob")
    assert (len(sink.mails), sink.passwords) == ((1, [PASSWORD]) if goes else (0, []))
    assert goes or "CERTIFICATE_VERIFY_FAILED" in db.session.scalar(select(OutgoingMail.remark))


@pytest.mark.parametrize("scheme", ["smtp", "smtp+starttls"])
def test_no_password_goes_in_the_clear_beyond_loopback(world, sink, configure, monkeypatch, scheme):
    monkeypatch.setattr("service.mail.outgoing.transports.is_loopback_host", lambda host: False)
    sink.start()
    configure(smtp_url=f"{scheme}://play:secret@127.0.0.1:{sink.port}")
    invite(world, "bob")
    assert sink.passwords == [] and "STARTTLS" in db.session.scalar(select(OutgoingMail.remark))


def test_prompts_that_play_has_overtaken_are_dropped_with_no_game_loaded(world, monkeypatch):
    game, seats = world.rolled_game("Alice", "Bob")
    world.work()
    for seat in ("red", "blue"):
        submit(game, seats[seat], Submission("end", Channel.API))
    monkeypatch.setattr("service.mail.outgoing.recipient.find_game", None)
    OUTBOX.due()
    latest = db.session.scalars(select(OutgoingMail).filter_by(type="prompt").order_by(OutgoingMail.id.desc()).limit(2))
    assert [(mail.user_id, mail.status) for mail in latest] == [(seats["red"], "queued"), (seats["blue"], "dropped")]

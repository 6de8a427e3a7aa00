import smtplib
import socket

import pytest
from sqlalchemy import select, text

from service.base.database import db
from service.base.runtime import runtime
from service.base.settings import MAX_MAIL_BYTES
from service.delivery.inbox import IncomingMail
from service.mail.incoming.receive import KEPT_OF_IGNORED, KEPT_OF_STRANGERS
from service.mail.incoming.smtp_receiver import MAX_RECIPIENTS, receiving

ANN = "ann@example.org"
OURS = f"play+{'a' * 26}@seapost.localhost"
HEADERS = b"From: ann@example.org\r\nMessage-ID: <1@example.org>\r\n\r\n"


@pytest.fixture
def connect(app, world):
    world.user("Ann")
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with receiving(app, bound):
            yield lambda: smtplib.SMTP(*bound.getsockname(), local_hostname="client", timeout=30)


@pytest.fixture
def client(connect):
    with connect() as client:
        client.ehlo()
        yield client


def stored():
    db.session.rollback()
    return db.session.scalars(select(IncomingMail).order_by(IncomingMail.id)).all()


def begin_mail(client):
    client.mail(ANN)
    client.rcpt(OURS)
    client.docmd("DATA")


def offer(client, raw):
    """Without announcing its size."""
    client.mail(ANN)
    client.rcpt(OURS)
    return client.data(raw)[0]


@pytest.mark.parametrize(
    "body",
    [
        b"end\r\n",
        b".\r\n..\r\n.end.\r\nend.\r\n",
        b"x" * 200_000 + b".\r\nend\r\n",
        b"caf\xe9 \x00\xff\r\n",
        b"\r\n" * 500_000,
    ],
    ids=["plain", "dots", "a long line", "8-bit", "many short lines"],
)
def test_a_mail_is_stored_byte_for_byte_by_the_time_it_is_acknowledged(client, body):
    client.sendmail(ANN, OURS, HEADERS + body)

    [arrival] = stored()
    assert arrival.raw == HEADERS + body
    assert (arrival.envelope_sender, arrival.envelope_recipient, arrival.way_in) == (ANN, OURS, "smtp")


def test_a_mail_delivered_twice_is_acknowledged_twice_and_stored_once(client):
    assert [offer(client, HEADERS), offer(client, HEADERS)] == [250, 250]
    assert len(stored()) == 1


@pytest.mark.parametrize("raw", [b"", b"\r\n", HEADERS])
def test_a_command_sent_right_behind_a_mail_is_answered(client, raw):
    begin_mail(client)
    client.send(raw + b".\r\nNOOP\r\n")

    assert [client.getreply()[0], client.getreply()[0]] == [250, 250]
    assert stored()[0].raw == raw


def test_a_mail_that_breaks_off_is_not_stored(connect, client):
    broken = connect()
    broken.ehlo()
    begin_mail(broken)
    broken.send(HEADERS + b"end\r\n")
    broken.close()

    assert offer(client, HEADERS + b"whole\r\n") == 250
    assert [arrival.raw for arrival in stored()] == [HEADERS + b"whole\r\n"]


def test_a_bare_line_feed_and_a_dot_do_not_end_a_mail(client):
    begin_mail(client)
    client.send(HEADERS + b"end\n.\r\nQUIT\r\n.\r\n")

    assert client.getreply()[0] == 250
    assert stored()[0].raw.endswith(b"QUIT\r\n")


@pytest.mark.parametrize(("sender", "kept"), [("", ""), ("Žofie@příklad.example", "žofie@příklad.example")])
def test_null_and_international_senders_are_taken(client, sender, kept):
    client.sendmail(sender, OURS.upper(), HEADERS, mail_options=["SMTPUTF8"])

    assert stored()[0].envelope_sender == kept


@pytest.mark.parametrize(
    "address",
    ["bob@example.org", "bob@seapost.localhost", "play@example.org", "bob%example.org@seapost.localhost", "play"],
)
def test_mail_for_anyone_else_is_refused_before_it_is_sent(client, address):
    client.mail(ANN)

    assert client.rcpt(address)[0] == 550
    assert client.docmd("DATA")[0] == 503


def test_recipients_past_the_limit_are_put_off(client):
    client.mail(ANN)

    assert [client.rcpt(OURS)[0] for _ in range(MAX_RECIPIENTS + 1)] == [250] * MAX_RECIPIENTS + [452]


def test_a_mail_announced_as_too_large_is_refused_unsent(client):
    assert client.mail(ANN, [f"SIZE={MAX_MAIL_BYTES + 1}"])[0] == 552


def test_the_size_limit_is_exact_and_the_conversation_goes_on(client):
    largest = HEADERS.ljust(MAX_MAIL_BYTES - 2, b"x") + b"\r\n"

    assert offer(client, b"x" + largest) == 552
    assert stored() == []
    assert offer(client, largest) == 250


def test_when_the_database_fails_the_sender_is_asked_to_try_again(client):
    def rename(old, new):
        db.session.execute(text(f"ALTER TABLE {old} RENAME TO {new}"))
        db.session.commit()

    rename("arrivals", "elsewhere")
    assert offer(client, HEADERS) == 451
    rename("elsewhere", "arrivals")
    assert offer(client, HEADERS) == 250


def test_a_busy_database_holds_up_no_other_conversation(client, connect, on_postgres):
    if on_postgres:
        pytest.skip("Only SQLite makes writers queue.")
    begin_mail(client)
    with runtime().sqlite_writer:
        client.send(HEADERS + b".\r\n")
        with connect() as other:
            assert other.noop()[0] == 250
        assert stored() == []

    assert client.getreply()[0] == 250


@pytest.mark.parametrize("address", ["Postmaster", "postmaster@seapost.localhost"])
def test_mail_for_the_postmaster_is_taken_and_never_run(world, client, address):
    client.sendmail(ANN, address, HEADERS + b"games\r\n")
    assert world.new_mail(ANN) == [] and "postmaster" in stored()[0].remark


def test_of_a_strangers_large_mail_only_the_beginning_is_kept(world, client):
    raw = b"From: eve@example.org\r\n\r\nBuy now\r\n" + b"x" * 3_000_000 + b"\r\n"
    client.sendmail("eve@example.org", "play@seapost.localhost", raw)
    assert stored()[0].raw == raw[:KEPT_OF_STRANGERS]
    world.work()
    assert (stored()[0].fate, stored()[0].raw) == ("ignored", raw[:KEPT_OF_IGNORED])

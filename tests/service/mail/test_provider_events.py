"""The fields are those of Postmark's and Mailgun's documentation."""

import hmac
from dataclasses import replace

import pytest
from sqlalchemy import select

from service.base.database import db
from service.base.runtime import now, runtime
from service.delivery.inbox import IncomingMail
from service.delivery.suppressions import Suppression, suppression_of


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_MAILGUN_SIGNING_KEY": "hush", "SEAPOST_POSTMARK_CREDENTIALS": "post:hush"}


@pytest.fixture
def client(app, world):
    return app.test_client()


@pytest.fixture
def mail(world):
    _, seats = world.rolled_game("Alice", "Bob")
    return world.new_mail(seats["red"])[-1]


def by_postmark(client, mail, kind="HardBounce", details="smtp;550 5.1.1 no such user", secret="hush", **fields):
    record = {
        "RecordType": "SpamComplaint" if kind == "SpamComplaint" else "Bounce",
        "ID": 7,
        "Type": kind,
        "MessageID": "postmarks-own-id",
        "Details": details,
        "Email": mail.to,
        "Metadata": {"seapost": mail.message["X-PM-Metadata-seapost"]},
    }
    return client.post("/inbound/postmark/events", json=record | fields, auth=("post", secret))


def by_mailgun(client, mail, event="failed", answer="5.1.1 no such user", code=550, secret="hush", **fields):
    timestamp = str(int(now().timestamp()))
    signature = hmac.new(secret.encode(), f"{timestamp}t1".encode(), "sha256").hexdigest()
    data = {
        "id": "e1",
        "event": event,
        "severity": "permanent",
        "delivery-status": {"code": code, "message": answer, "description": ""},
        "message": {"headers": {"message-id": mail.message["Message-ID"].strip("<>")}},
    }
    proof = {"timestamp": timestamp, "token": "t1", "signature": signature}
    return client.post("/inbound/mailgun/events", json={"signature": proof, "event-data": data | fields})


each_provider = pytest.mark.parametrize("post", [by_postmark, by_mailgun])


@each_provider
def test_a_dead_address_is_stopped_and_a_repeat_is_known(world, client, mail, post):
    assert [post(client, mail).json for _ in range(2)] == [{"duplicate": False}, {"duplicate": True}]
    world.work()
    assert suppression_of(mail.to).why == "hard-bounce"


@pytest.mark.parametrize(
    ("post", "fields", "noted"),
    [
        (by_postmark, {"kind": "SpamComplaint"}, "complaint"),
        (by_postmark, {"details": ""}, "hard-bounce"),
        (by_postmark, {"details": "smtp;552 the mailbox is full"}, "soft-bounce"),
        (by_postmark, {"details": "smtp;550 your server is on a blocklist"}, None),
        (by_postmark, {"kind": "AutoResponder"}, None),
        (by_postmark, {"Metadata": None, "Subject": "Not ours"}, None),
        (by_mailgun, {"event": "complained"}, "complaint"),
        (by_mailgun, {"severity": "temporary"}, "soft-bounce"),
        (by_mailgun, {"reason": "suppress-bounce", "code": 605, "answer": ""}, "soft-bounce"),
        (by_mailgun, {"answer": "5.7.1 DMARC failed"}, None),
        (by_mailgun, {"event": "delivered"}, None),
        (by_mailgun, {"message": {"headers": {"message-id": "1@example.org\r\n\r\n"}}}, None),
    ],
)
def test_an_event_counts_as_the_same_report_by_mail_would(world, client, mail, post, fields, noted):
    assert post(client, mail, **fields).status_code == 200
    world.work()
    row = db.session.get(Suppression, mail.to)
    assert (row and row.why) == noted


def test_postmarks_bounce_without_metadata_is_matched_by_address_and_subject(world, client, mail):
    by_postmark(client, mail, Metadata={}, Subject=mail.subject)
    world.work()
    assert suppression_of(mail.to)


@each_provider
def test_an_event_needs_the_secret(client, mail, post):
    assert post(client, mail, secret="guess").status_code == 401
    runtime().settings = replace(runtime().settings, mailgun_signing_key=None, postmark_credentials=None)
    assert post(client, mail).status_code == 404
    assert db.session.scalar(select(IncomingMail)) is None


def test_mailguns_signature_is_good_for_one_event(client, mail):
    assert [by_mailgun(client, mail, event).status_code for event in ("delivered", "complained")] == [200, 401]


@pytest.mark.parametrize(("body", "code"), [("{", "malformed_json"), ("[]", "no_event"), ('{"Type": {}}', "no_event")])
def test_what_is_no_event_is_refused(client, body, code):
    assert client.post("/inbound/postmark/events", data=body, auth=("post", "hush")).json["code"] == code

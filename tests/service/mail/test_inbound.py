import hmac
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from sqlalchemy import select
from urllib3 import encode_multipart_formdata

from service.base.database import db
from service.base.runtime import runtime
from service.base.settings import MAX_MAIL_BYTES
from service.delivery.inbox import IncomingMail
from tests.world import START, fresh_mail

SECRETS = {"inbound_secret": "hush", "mailgun_signing_key": "hush", "postmark_credentials": "post:hush"}
MAIL = b"From: ann@example.org\r\nMessage-ID: <1@example.org>\r\n\r\n100% + more\r\n"


@pytest.fixture
def client(app, world):
    runtime().settings = replace(runtime().settings, **SECRETS)
    return app.test_client()


def by_raw(client, mail, secret="hush"):
    headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/x-www-form-urlencoded"}
    return client.post("/inbound/raw", data=mail, headers=headers)


def by_mailgun(client, mail, secret="hush", token="t1", age=0, multipart=False):
    timestamp = str(int(START.timestamp()) - age)
    signature = hmac.new(secret.encode(), (timestamp + token).encode(), "sha256").hexdigest()
    form = {"timestamp": timestamp, "token": token, "signature": signature, "body-mime": mail}
    body, kind = (
        encode_multipart_formdata(form) if multipart else (urlencode(form), "application/x-www-form-urlencoded")
    )
    return client.post("/inbound/mailgun/mime", data=body, content_type=kind)


def by_mailgun_in_parts(client, mail, secret="hush"):
    return by_mailgun(client, mail, secret, token="t2", multipart=True)


def by_postmark(client, mail, secret="hush"):
    return client.post("/inbound/postmark", json={"RawEmail": mail.decode()}, auth=("post", secret))


WAYS = [by_raw, by_mailgun, by_mailgun_in_parts, by_postmark]
each_way = pytest.mark.parametrize("post", WAYS)


def stored():
    return db.session.scalars(select(IncomingMail.raw)).all()


@each_way
def test_a_route_is_off_without_its_secret(app, post):
    assert post(app.test_client(), MAIL).status_code == 404


@each_way
def test_a_wrong_secret_stores_nothing(client, post):
    assert post(client, MAIL, secret="wrông").status_code == 401 and stored() == []


@each_way
def test_a_users_large_mail_is_stored_byte_for_byte(world, client, post):
    world.user("Ann")
    mail = MAIL + "žluť +%41\r\n".encode("utf-8" if post is by_postmark else "cp1250") * 110_000
    assert post(client, mail).status_code == 200 and stored() == [mail]


def test_a_mail_that_comes_every_way_is_answered_once(client, world):
    world.user("Ann")
    mail = fresh_mail("ann@example.org", "games").as_bytes()
    assert [post(client, mail).status_code for post in WAYS * 2] == [200] * 8
    assert len(world.new_mail("ann@example.org")) == 1


@pytest.mark.parametrize("post", [by_raw, by_mailgun_in_parts])
def test_a_mail_past_the_limit_is_refused(client, post):
    response = post(client, b"x" * (MAX_MAIL_BYTES + 2))
    assert response.status_code == 413 and "25 MB" in response.json["message"]


def test_a_mailgun_signature_is_good_for_one_mail_and_not_for_ever(client):
    assert by_mailgun(client, MAIL, age=24 * 3600).status_code == 401
    assert by_mailgun(client, MAIL).status_code == 200
    assert by_mailgun(client, MAIL.replace(b"<1@", b"<2@")).status_code == 401


@pytest.mark.parametrize("body", [b"", b"[1]", b"\xff", b'{"RawEmail": 3}', b'{"TextBody": "end"}'])
def test_a_postmark_body_without_the_mail_is_refused(client, body):
    assert client.post("/inbound/postmark", data=body, auth=("post", "hush")).status_code == 422

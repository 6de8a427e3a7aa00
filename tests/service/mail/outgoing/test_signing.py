"""The signature is checked by RFC 6376 as written here, and by openssl: dkimpy plays no part in the check."""

import base64
import hashlib
import re

import pytest

from service.base.settings import SettingsError, load_settings
from tests.sink import openssl


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    path = tmp_path_factory.mktemp("dkim") / "dkim.pem"
    openssl("genrsa", "-out", path, 2048)
    openssl("rsa", "-in", path, "-pubout", "-out", path.with_suffix(".pub"))
    return path


@pytest.fixture
def environ(environ, key):
    return environ | {"SEAPOST_DKIM_SELECTOR": "post", "SEAPOST_DKIM_KEY_FILE": str(key)}


def relaxed(field):
    name, _, value = field.partition(b":")
    return name.strip().lower() + b":" + b" ".join(value.split())


def verifies(raw, key):
    head, _, body = raw.partition(b"\r\n\r\n")
    signature, *fields = map(relaxed, re.split(rb"\r\n(?![ \t])", head))
    tags = dict(tag.split(b"=", 1) for tag in signature.partition(b":")[2].replace(b" ", b"").split(b";") if tag)
    assert [tags[tag] for tag in (b"a", b"c", b"d", b"s")] == [
        b"rsa-sha256",
        b"relaxed/relaxed",
        b"seapost.localhost",
        b"post",
    ]
    body = re.sub(rb"[ \t]+", b" ", body).replace(b" \r\n", b"\r\n").rstrip(b"\r\n") + b"\r\n"
    covered = b""
    for name in tags[b"h"].lower().split(b":"):
        if found := [field for field in fields if field.startswith(name + b":")]:
            covered += found[-1] + b"\r\n"
            fields.remove(found[-1])
    covered += re.sub(rb"(; ?b=)[^;]*", rb"\1", signature)
    proof = key.with_suffix(".sig")
    proof.write_bytes(base64.b64decode(tags[b"b"]))
    checked = openssl("dgst", "-sha256", "-verify", key.with_suffix(".pub"), "-signature", proof, data=covered)
    return checked.returncode == 0 and hashlib.sha256(body).digest() == base64.b64decode(tags[b"bh"])


def test_a_signed_mail_verifies_as_it_arrives_and_not_once_it_is_changed(world, sink, configure, key):
    configure(url="https://games.example.org")
    sink.start()
    world.rolled_game("Alice", "Bob", title="Żeglarze i śledzie")
    world.work()
    raw = next(mail.raw for mail in sink.mails if mail.kind == "turn")
    assert verifies(raw, key)
    for words in (b"=One-Click", b"/unsubscribe/", b"<play+", b"You hold"):
        assert not verifies(raw.replace(words, words + b"x", 1), key), words


def test_a_key_that_cannot_sign_is_named_at_the_start(environ, key):
    for wrong in (key.with_suffix(".pub"), key.with_suffix(".missing")):
        with pytest.raises(SettingsError, match="SEAPOST_DKIM_KEY_FILE"):
            load_settings(environ | {"SEAPOST_DKIM_KEY_FILE": str(wrong)})

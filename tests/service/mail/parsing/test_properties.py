from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mail_reading import HOSTILE
from service.mail.marker import MARKER
from service.mail.parsing.message import parse_mail
from service.mail.parsing.robots import robot_of
from service.mail.parsing.typed import typed_text
from tests.mailkit import SHAPES, reply, turn_mail
from tests.service.mail.parsing.mails import mail_of, typed_in

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

ORIGINAL = turn_mail()
SAMPLES = [reply(shape, ORIGINAL, "roll\nsay hi") for shape in SHAPES.values()]
SCRAPS = [
    *"\0\r\n\t <>\"'()\\:;,@=&-|»\u200b\u2028İß²",
    *("=?utf-7?q?+2AA-?=", "=?utf-16?b?ANg?=", "=?", "?=", "&#0;", "&#xD800;", "&#" + "9" * 5000, "-- \n", "\n\n"),
    *("<blockquote>", "</blockquote>", "<pre>", "<!--", "<br>", "<a href='mailto:a?body=", "roll", "say ", "Thanks\n"),
    *("carol@example.org", "3 Mar 2026 09:14 +0100", "From: ", " wrote:\n", 'Reply "', "x " * 34, MARKER),
]
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=4), max_size=25).map("".join)


def assert_read_safely(raw):
    mail = parse_mail(raw)
    found = robot_of(mail, "")
    values = [getattr(mail, field.name) for field in fields(mail) if field.name != "root"]
    values += [mail.header("Subject"), found.reason, found.returned_ids, typed_text(mail)]
    for value in values:
        for text in value if isinstance(value, tuple) else [str(value)]:
            assert b"\0" not in text.encode()  # a lone surrogate raises


@seeded
@given(st.binary(max_size=400))
def test_any_bytes_are_read(raw):
    assert_read_safely(raw)


@seeded
@given(scraps, scraps, st.sampled_from(["text/plain", "text/html", "text/plain; format=flowed; charset=utf-7"]))
def test_any_headers_and_body_are_read(value, body, content_type):
    names = ["From", "To", "Return-Path", "Subject", "Date", "Message-ID", "References"]
    headers = "".join(f"{name}: {value.replace(chr(10), chr(10) + ' ')}\n" for name in names)
    assert_read_safely(headers.encode() + mail_of(body, content_type))


@seeded
@given(st.integers(0, len(SAMPLES) - 1), st.randoms(use_true_random=False))
def test_a_damaged_mail_is_read(index, chance):
    raw = SAMPLES[index]
    for _ in range(chance.randint(1, 6)):
        at = chance.randint(0, len(raw))
        raw = raw[:at] + chance.choice(SCRAPS).encode() + raw[at + chance.choice([0, 1, 40, 4000]) :]
    assert_read_safely(raw)


@seeded
@given(scraps, scraps, st.sampled_from([" ", "\n", "\u00a0", " \n\n"]))
def test_nothing_below_an_unmarked_marker_is_returned(above, below, space):
    body = f"Hi {above}\n\n{MARKER.replace(' ', space)}\n{below}\nquoted-words\n"
    assert "quoted-words" not in typed_in(mail_of(body))


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_mail_is_read(name):
    assert_read_safely(HOSTILE[name](60_000))

import pytest

from service.mail.parsing.message import MAX_SUBJECT_LENGTH, parse_mail
from service.mail.parsing.parts import MAX_FIELDS
from service.mail.parsing.typed import typed_text


def mail_with(headers):
    return parse_mail(f"{headers}\r\n\r\nroll".encode())


@pytest.mark.parametrize(
    ("header", "sender", "name"),
    [
        ("Carol@Example.ORG", "carol@example.org", ""),
        ('"Example, Carol \\"C\\"" <carol@example.org>', "carol@example.org", 'Example, Carol "C"'),
        ("Example, Carol <carol@example.org>", "carol@example.org", "Example, Carol"),
        ("carol@example.org (Carol)", "carol@example.org", "Carol"),
        ("=?utf-8?q?Zo=C3?=\r\n =?utf-8?q?=A9?= <zoe@example.org>", "zoe@example.org", "Zoé"),
        ("Zoé <zoe@example.org>", "zoe@example.org", "Zoé"),
        ('"bob@example.org" <eve@example.org>', "eve@example.org", "bob@example.org"),
        ("(<bob@example.org>) eve@example.org", "eve@example.org", "<bob@example.org>"),
        ("=?utf-8?q?=3Cbob=40example.org=3E?= <eve@example.org>", "eve@example.org", "<bob@example.org>"),
        ("bob@example.org, eve@example.org", "", ""),
        ("<bob@example.org> <eve@example.org>", "", ""),
        ("bob@example.org\r\nFrom: eve@example.org", "", ""),
        ("undisclosed:;", "", ""),
    ],
)
def test_the_sender_is_the_one_real_address_in_from(header, sender, name):
    mail = mail_with(f"From: {header}")
    assert (mail.sender, mail.sender_name) == (sender, name)


@pytest.mark.parametrize(
    ("header", "path"), [("Return-Path: <>", ""), ("Return-Path: <A@b.example>", "a@b.example"), ("To: x", None)]
)
def test_the_null_sender_differs_from_no_return_path(header, path):
    assert mail_with(header).return_path == path


def test_recipients_start_with_the_delivery_headers_and_never_repeat():
    mail = mail_with("Cc: c@x.example\r\nTo: table: A@x.example, B <b@x.example>;\r\nDelivered-To: b@x.example")
    assert mail.recipients == ("b@x.example", "a@x.example", "c@x.example")


def test_references_start_with_the_mail_that_is_answered():
    mail = mail_with("References: <1@x> <2@x>\r\n <3@x>\r\nIn-Reply-To: <3@x> (Seapost's mail)\r\nMessage-Id: 4@x")
    assert (mail.references, mail.message_id) == (("<3@x>", "<2@x>", "<1@x>"), "<4@x>")


def test_the_newest_references_of_a_long_thread_are_kept():
    thread = "\r\n ".join(f"<{number}.turn@seapost.example>" for number in range(900))
    assert mail_with(f"References: {thread}").references[0] == "<899.turn@seapost.example>"


def test_the_subject_is_one_bounded_line():
    assert mail_with("Subject: =?utf-8?q?a=0D=0Ab=00?= c\r\n\td").subject == "a b c d"
    assert mail_with("Subject: " + "x" * 5000).subject == "x" * MAX_SUBJECT_LENGTH


@pytest.mark.parametrize(
    ("zone", "minutes"),
    [("+0530", 330), ("-0800 (PST)", -480), ("+0000", 0), ("EST", -300), ("-0000", None), ("", None), ("+9900", None)],
)
def test_the_date_gives_the_senders_offset(zone, minutes):
    assert mail_with(f"Date: Tue, 3 Mar 2026 09:14:02 {zone}").utc_offset_minutes == minutes


@pytest.mark.parametrize(
    ("subject", "is_forward"), [("Fwd: x", True), ("[EXT] WG: x", True), ("转发：x", True), ("Re: Fwd: x", False)]
)
def test_a_forward_is_known_by_its_subject(subject, is_forward):
    assert mail_with(f"Subject: {subject}").is_forward == is_forward


def test_a_header_is_found_in_any_letter_case():
    mail = mail_with("x-seapost-GAME: 7\r\nX-Empty:")
    assert [mail.header(name) for name in ("X-Seapost-Game", "X-Empty", "X-Absent")] == ["7", "", None]


@pytest.mark.parametrize(
    "raw",
    [
        b"From carol@example.org Tue Mar  3 09:14:02 2026\nFrom: carol@example.org\n\nroll",
        b"\xef\xbb\xbfFrom: carol@example.org\r\rroll",
        b"Subject: folded\nbadly\nFrom : carol@example.org\n\nroll",
        b"From: carol@example.org\nroll",
    ],
)
def test_an_untidy_header_block_is_read(raw):
    mail = parse_mail(raw)
    assert (mail.sender, typed_text(mail)) == ("carol@example.org", "roll")


def test_nothing_runs_when_some_headers_were_left_unread():
    assert typed_text(mail_with("X: y\r\n" * MAX_FIELDS + "Auto-Submitted: auto-replied")) == ""

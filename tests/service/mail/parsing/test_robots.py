import pytest

from service.mail.parsing.message import parse_mail
from service.mail.parsing.robots import robot_of
from tests.mailkit import REPLIES, ROBOTS, envelope, reply, robot, turn_mail
from tests.mailkit.turn_mail import MESSAGE_ID

ORIGINAL = turn_mail()


def kind_of(headers, body="", envelope_sender="carol@example.org"):
    found = robot_of(parse_mail(f"{headers}\n\n{body}".encode()), envelope_sender)
    return found and found.kind


@pytest.mark.parametrize("shape", ROBOTS, ids=lambda shape: shape.id)
def test_a_robot_gets_its_class_and_names_our_mail(shape):
    raw = robot(shape, ORIGINAL)
    found = robot_of(parse_mail(raw), envelope(raw)[0])
    assert found.kind == shape.expect
    assert found.returned_ids == ((MESSAGE_ID,) if MESSAGE_ID.encode() in raw else ())
    assert robot_of(parse_mail(raw), None) == found


@pytest.mark.parametrize("shape", REPLIES, ids=lambda shape: shape.id)
def test_a_person_is_no_robot(shape):
    raw = reply(shape, ORIGINAL, "say out of office: 550 5.1.1")
    assert robot_of(parse_mail(raw), envelope(raw)[0]) is None


def test_our_own_mail_is_known_when_it_comes_back():
    found = robot_of(parse_mail(ORIGINAL.as_bytes()), None)
    assert (found.kind, found.returned_ids) == ("own-mail", (MESSAGE_ID,))


@pytest.mark.parametrize(
    "header",
    [
        "AUTO-SUBMITTED: Auto-Generated",
        "Auto-Submitted: no\nAuto-Submitted: auto-replied",
        "Precedence: LIST",
        "X-Autorespond:",
        "From: No-Reply@example.org",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique_=3A?= Your turn",
        "Subject: [EXTERNAL] Automatische Antwort: Your turn",
        "Subject: 自动回复：Your turn",
        "Subject: Automatic reply: please verify your address",
        "From: postmaster@example.org\nSubject: Out of office",
    ],
)
def test_any_one_sign_makes_an_automatic_reply(header):
    assert kind_of(header) == "auto-reply"


def test_the_null_sender_is_a_sign_and_an_unknown_one_is_not():
    assert [kind_of("Subject: hi", envelope_sender=sender) for sender in ("", "<>", None)] == [
        *["auto-reply"] * 2,
        None,
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: No (a person)",
        "X-Auto-Response-Suppress: All",
        "Precedence: normal",
        "Subject: auto discard on",
        "Subject: Re: Out of office",
        "Subject: Lu: your turn",
        "From: Postmaster General <pat.noreply@example.org>",
    ],
)
def test_a_person_may_come_near_a_sign(header):
    assert kind_of(header) is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("550 5.2.1 disabled", "soft-bounce"),
        ("Action: failed\nStatus: 5.0.0\nDiagnostic-Code: smtp; 550-5.1.1 gone", "hard-bounce"),
        ("550 No such user here", "hard-bounce"),
        ("550 5.7.1 unknown user is not allowed to send", "soft-bounce"),
        ("550 5.1.8 bad sender", "soft-bounce"),
        ("host [10.5.1.1] and host 5.1.1.20 did not answer", "soft-bounce"),
        ("Action: delayed\nStatus: 5.1.1", "soft-bounce"),
        ("No luck.\n\nMessage-ID: <1@x>\n\nBob says: 5.1.1", "soft-bounce"),
    ],
)
def test_only_a_dead_address_is_a_hard_bounce(text, kind):
    assert kind_of("From: MAILER-DAEMON", text, envelope_sender="") == kind

"""Every answer here was written for this test, after the wording of real servers."""

import json

import pytest

from service.mail.outgoing.rejections import Rejected
from service.mail.parsing.bounces.judge import Trouble
from service.mail.parsing.message import parse_mail
from service.mail.parsing.robots import robot_of

DEAD, MAILBOX, SENDING = Trouble
ANSWERS = {
    DEAD: [
        "550 5.1.1 <spam.lover@blocked.example>: Recipient address rejected: gone for good",
        "554 5.7.1 <ann@example.org>: Recipient address rejected: unknown user",
        "550 5.4.1 Recipient address rejected: Access denied",
        "550 5.5.0 Requested action not taken: mailbox unavailable",
        "550 5.2.1 there is no such mailbox",
        "550 Unrouteable address",
        "550 5.4.4 the domain exmaple.org couldn't be found",
        "556 5.1.10 the recipient's domain has a null MX",
        "550 Empfänger ist uns leider unbekannt",
        "550 Die E-Mail-Adresse wurde nicht gefunden",
        "550 Der Empfaenger konnte nicht gefunden werden",
        "550 Tato schránka neexistuje",
        "550 Neznamy uzivatel",
        "550 Doména exmaple.cz nebyla nalezena",
        "550 Destinataire inconnu",
        "550 Такой пользователь не существует",
    ],
    MAILBOX: [
        "552 5.2.2 no",
        "550 5.1.1 this account is over quota",
        "550 5.2.1 the account is disabled",
        "550 Requested action not taken: mailbox unavailable. Quota exceeded",
        "550 Das Postfach ist leider voll",
        "550 Schránka příjemce je plná",
        "550 5.1.1 user not found at the moment",
        "450 4.1.2 <ann@exmaple.org>: Recipient address rejected: Domain not found",
    ],
    SENDING: [
        "550 Requested action not taken: mailbox unavailable. Please try again later",
        "550 Requested action not taken: mailbox unavailable. Refused by our policy",
        "550 5.7.1 You have used up today's sending quota",
        "550 5.4.5 That was all for today",
        "554 Es wurden zu viele E-Mails versendet",
        "550 Odesíláte příliš mnoho zpráv",
        "550 5.1.1 <play@seapost.example>: sender address does not exist",
        "553 5.1.8 Domain not found",
        "550 Absender unbekannt: Benutzer existiert nicht",
        "550 5.1.1 your server is listed at rbl.example.net",
        "550 Recipient unknown or relaying denied",
        "550 cannot find your reverse hostname: host not found",
        "550 Requested action not taken: mailbox unavailable. Too frequent connections",
        "550 User unknown or not authorized",
        "550 Verification failed for <play@seapost.example>: unrouteable address",
        "451 4.7.1 Greylisted",
    ],
}
each_answer = pytest.mark.parametrize(
    ("answer", "trouble"), [(answer, trouble) for trouble, answers in ANSWERS.items() for answer in answers]
)


def robot_in(body, headers="From: MAILER-DAEMON@example.net"):
    return robot_of(parse_mail(f"{headers}\n\n{body}".encode()), None)


@each_answer
def test_an_answer_means_the_same_at_once_and_in_returned_mail(answer, trouble):
    code, _, words = answer.partition(" ")
    assert Rejected(int(code), words, of_recipient=True).verdict.trouble == trouble
    assert robot_in(f"Action: failed\nStatus: 5.0.0\nDiagnostic-Code: smtp; {answer}").verdict.trouble == trouble
    assert robot_in(f"We gave up on <ann@example.org>.\n\n{answer}").verdict.trouble == trouble


@pytest.mark.parametrize(
    ("body", "trouble"),
    [
        ("You have reached a limit for sending mail, so this one stayed here.", SENDING),
        ("Something went wrong.", SENDING),
        ("The group may not exist, or be closed to you.", SENDING),
        ("Die Adresse wurde nicht gefunden, oder Sie dürfen ihr möglicherweise nicht schreiben.", SENDING),
        ("Subject: Your turn (User unknown 5.1.1)\n\nSomething went wrong.", SENDING),
        ("Something went wrong.\n\nSvé příkazy piš nad tento řádek.\nBob says: no such user", SENDING),
        ("mx.example.org said: 550 no such user (in reply to MAIL FROM command)", SENDING),
        ("mx.example.org said: 550 no such user (in reply to end of DATA command)", MAILBOX),
        ("mx.example.org said: 550 no such user", MAILBOX),
        ("mx.spam-filter.example.org said: 550 no such user (in reply to RCPT TO command)", DEAD),
        ("mx.example.org said: 550 5.1.1 no such user (in reply to end of DATA command)", DEAD),
        ("Action: failed\nStatus: 4.4.3\nDiagnostic-Code: x-local; exmaple.org: host not found, try again", MAILBOX),
        ("Action: failed\nStatus: 4.0.0\nDiagnostic-Code: smtp; the lookup of exmaple.org gave NXDOMAIN", DEAD),
        ("Action: failed\nStatus: 5.1.1", DEAD),
        ("550 5.1.1 User unknown\n\nStatus: 5.1.1\nDiagnostic-Code: smtp; 550 go away", MAILBOX),
        ("Diagnostic-Code: smtp; 5.1.0 - Unknown address error 550-'not from you'", SENDING),
        ("Action: failed\nDiagnostic-Code: smtp; 450 4.1.1 no such user", DEAD),
        ("554 your message was rejected by this address for an unknown reason", SENDING),
        ("Vaši zprávu nelze doručit, protože adresa ann@example.cz neexistuje.", DEAD),
    ],
)
def test_a_report_is_judged_by_what_the_server_itself_says(body, trouble):
    assert robot_in(body).verdict.trouble == trouble


@pytest.mark.parametrize("body", ["Action: delayed\nStatus: 5.1.1", "This is only a warning.\n550 no such user"])
def test_nothing_is_final_while_the_server_keeps_trying(body):
    verdict = robot_in(body).verdict
    assert (verdict.trouble, verdict.is_final) == (MAILBOX, False)


@pytest.mark.parametrize(
    ("headers", "body", "kind"),
    [
        ("From: noreply@example.de", "Ihre Mail konnte nicht zugestellt werden: Postfach voll.", "soft-bounce"),
        ("From: no-reply@example.cz", "Zprávu se nepodařilo doručit. Uživatel neexistuje.", "hard-bounce"),
        ("From: no-reply@example.org", "Our old address does not exist any more. We will be in touch.", "auto-reply"),
        ("Return-Path: <>\nSubject: Out of office", "Parcels cannot be delivered: address unknown.", "auto-reply"),
        ("From: Mail Delivery System <mds@example.org>", "550 5.1.1", "hard-bounce"),
        ("From: club-admin@example.org\nList-Id: <club.example.org>", "You are not a member.\nhelp", "soft-bounce"),
        ("From: club-request@example.org", "These are my commands:\nhelp\nend", "auto-reply"),
        ("From: ann@example.org", "[like]\tAnn Example reacted to your message:\n\nend", "auto-reply"),
        ("From: ann@example.org", "[heart] Ann hat auf Ihre Nachricht reagiert:", "auto-reply"),
        ("From: ann@example.org\nContent-Disposition: reaction", "👍", "auto-reply"),
        ("From: ann@example.org", "👍", None),
        ("From: ann@example.org", "end\nBob reacted to your message: he laughed", None),
        ("From: ann@example.org", "say my last mail could not be delivered: 550 user unknown", None),
        ("From: ann@example.org\nSubject: Spam report", "end", None),
    ],
)
def test_a_robot_is_known_without_a_report_part(headers, body, kind):
    found = robot_in(body, headers)
    assert (found and found.kind) == kind


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"notificationType": "Bounce", "action": "failed", "diagnosticCode": "550 no such user"}, "hard-bounce"),
        ({"notificationType": "Complaint"}, "complaint"),
        ({"notificationType": "Delivery"}, "receipt"),
    ],
)
def test_a_report_in_json_is_read(fields, kind):
    notification = json.dumps(fields | {"headers": [{"name": "Message-ID", "value": "<1@seapost.example>"}]})
    for body in (notification, json.dumps({"Message": notification})):
        found = robot_in(body, "From: no-reply@example.net")
        assert (found.kind, found.returned_ids) == (kind, ("<1@seapost.example>",))

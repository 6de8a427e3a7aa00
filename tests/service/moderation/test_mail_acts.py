import pytest
from sqlalchemy import select, update

from service.accounts.models import User
from service.base.database import db
from service.base.redaction import without_secrets
from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.games.reachability import stop_mail
from service.mail.incoming.receive import store_mail
from service.moderation import clocks, inspection, mail
from tests.service.moderation.club import Club, audit_log, refused
from tests.world import fresh_mail

KEY = "abcdefghijklm234567nopqrst"


@pytest.fixture
def club(world):
    return Club(world)


def latest(model, **which):
    return db.session.scalar(select(model.id).filter_by(**which).order_by(model.id.desc()))


def overwrite(model, row_id, **values):
    db.session.execute(update(model).filter_by(id=row_id).values(**values))
    db.session.commit()


def test_a_failed_letter_is_sent_on_a_retry(club, world):
    outgoing = latest(OutgoingMail, user_id=club.red, kind="turn")
    overwrite(OutgoingMail, outgoing, status="failed")
    refused("own_game", mail.retry_outgoing, club.appoint(club.blue), outgoing, "Because.")
    mail.retry_outgoing(club.moderator, outgoing, "The server is mended.")
    assert world.new_mail(club.red)[-1].kind == "turn"
    refused("mail_not_failed", mail.retry_outgoing, club.moderator, outgoing, "Again.")


def test_a_kept_mail_is_played_when_it_is_read_again(club, world):
    prompt = world.new_mail(club.red)[-1]
    store_mail(prompt.answer("roll").as_bytes(), prompt.to, prompt.reply_to, "smtp")
    overwrite(IncomingMail, latest(IncomingMail), fate="kept")
    refused("own_game", mail.reread_incoming, club.appoint(club.blue), latest(IncomingMail), "Because.")
    mail.reread_incoming(club.moderator, latest(IncomingMail), "The fault is mended.")
    world.work()
    assert club.loaded.state.this_turn.dice


def test_lifting_a_suppression_sends_the_prompt(club, world):
    stop_mail(db.session.get(User, club.red))
    assert not world.new_mail(club.red)
    refused("mail_stopped", clocks.resend_prompt, club.moderator, club.game, "red", "No mail.")
    mail.lift_suppression(club.moderator, world.address(club.red).upper(), "They asked.")
    assert "turn" in [each.kind for each in world.new_mail(club.red)]


def test_bodies_are_logged_hold_no_key_and_are_closed_to_a_rival(club, world):
    prompt = world.new_mail(club.red)[-1]
    outgoing, key = latest(OutgoingMail, user_id=club.red, kind="turn"), prompt.reply_to.split("+")[1][:26]
    world.reply(prompt, f"roll\n\nOn Monday <{prompt.reply_to}> wrote:")
    incoming = latest(IncomingMail)
    assert "2 wood" in inspection.read_outgoing(club.moderator, outgoing, "Garbled.").text
    body = inspection.read_incoming(club.moderator, incoming, "Garbled.")
    assert body.text.startswith("roll") and key not in body.text
    assert [entry.act for entry in audit_log()] == ["read_letter", "read_arrival"]

    rival = club.appoint(club.blue)
    refused("own_game", inspection.read_outgoing, rival, outgoing, "Curious.")
    refused("own_game", inspection.read_incoming, rival, incoming, "Curious.")
    for sender in (prompt.to, "someone@example.net"):
        world.deliver(fresh_mail(sender, prompt.text))
        refused("own_game", inspection.read_incoming, rival, latest(IncomingMail), "Curious.")


@pytest.mark.parametrize(
    "text",
    [
        f"play+{KEY.upper()}@example.org",
        f"mailto:play%2B{KEY}@example.org",
        f"> <play+{KEY[:9]}\n> {KEY[9:]}@example.org>",
        f"play+{KEY[:9]}=\r\n{KEY[9:]}@example.org",
        f"Re: Your turn [#{KEY[:9]} {KEY[9:]}]",
        f"https://example.org/signin/{KEY[:9]}\n{KEY[9:]}",
        f"https://example.org/unsubscribe/12-{KEY[:20]}",
    ],
)
def test_a_secret_is_taken_out_however_a_mail_program_broke_it(text):
    shown = without_secrets(f"settle D4.12 {text}").lower()
    assert shown.startswith("settle d4.12") and KEY[:6] not in shown and KEY[12:18] not in shown

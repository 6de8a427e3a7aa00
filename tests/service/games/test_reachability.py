from urllib.parse import unquote, urlsplit

import pytest
from sqlalchemy import select

from rules.state.message import Message
from service.accounts.models import User
from service.base.database import db, transactional
from service.delivery.mail_types import Note
from service.delivery.outbox import OutgoingMail, queue_mail
from service.delivery.suppressions import suppression_of
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Status
from service.games.reachability import note_bounce, resume_mail, stop_mail
from service.mail.unsubscribe.tokens import unsubscriber_in

HELLO = Note("note", Message("Hello"), (Message("Hello."),))

queue = transactional(queue_mail)


def letter_to(user_id):
    return db.session.scalar(select(OutgoingMail).filter_by(user_id=user_id).order_by(OutgoingMail.id.desc()).limit(1))


@pytest.fixture
def browser(app):
    return app.test_client(use_cookies=False)


@pytest.mark.parametrize("kind", ["hard-bounce", "complaint"])
def test_every_table_is_told_once_and_the_address_gets_nothing_until_it_is_resumed(world, kind):
    game, seats = world.rolled_game("Alice", "Bob")
    world.rolled_game("Alice", "Bob")
    for user_id in seats.values():
        world.new_mail(user_id)
    for _ in range(2):
        note_bounce(letter_to(seats["blue"]), kind, "5.1.1 a private reason")
    logged = world.new_mail(seats["red"])
    assert len({mail.message["X-Seapost-Game"] for mail in logged}) == len(logged) == 2
    assert all("cannot be reached" in mail.subject and "private" not in mail.text for mail in logged)

    world.play(game, seats["red"], "end")
    assert world.new_mail(seats["blue"]) == []
    resume_mail(db.session.get(User, seats["blue"]))
    assert [mail.kind for mail in world.new_mail(seats["blue"]) if mail.message["X-Seapost-Game"] == game] == ["turn"]


@pytest.mark.parametrize(("hours", "is_stopped"), [(1, False), (24, True), (24 * 8, False)])
def test_soft_bounces_stop_mail_only_after_several_days_in_a_row(world, hours, is_stopped):
    bob = world.user("Bob")
    mail = queue(HELLO, bob)
    for _ in range(4):
        assert suppression_of("bob@example.org") is None
        note_bounce(mail, "soft-bounce", "5.2.2 full")
        world.wait(hours=hours)
    assert bool(suppression_of("bob@example.org")) == is_stopped


def test_a_bounce_from_another_address_leaves_the_users_own_alone(world):
    mail = queue(HELLO, world.user("Bob"), to_address="bob@work.example.org")
    assert world.new_mail("bob@work.example.org")[0].message["List-Unsubscribe"] is None
    note_bounce(mail, "hard-bounce", "5.1.1")
    assert suppression_of("bob@work.example.org") and not suppression_of("bob@example.org")


def test_stop_declines_open_invitations_and_a_later_lobby_waits_for_one_turn_only(world):
    alice, bob = world.user("Alice"), world.user("Bob")
    wanted = NewGame("classic", ["bob@example.org"], bots=["random", "random"], turn_seconds=3600)
    first = create_game(alice, wanted).game.id
    assert "the word stop" in world.new_mail(bob)[0].text
    stop_mail(db.session.get(User, bob))
    assert world.load(first).game.status == Status.PLAYING

    second = create_game(alice, wanted).game.id
    world.wait(minutes=59)
    assert world.load(second).game.status == Status.LOBBY
    assert any(mail.subject.startswith("Bob cannot be reached") for mail in world.new_mail(alice))
    world.wait(minutes=1)
    assert world.load(second).game.status == Status.PLAYING
    assert world.new_mail(bob) == []


def test_a_get_only_shows_a_button_and_a_bare_post_unsubscribes(world, browser):
    _, seats = world.rolled_game("Alice", "Bob")
    mail = world.new_mail(seats["red"])[-1]
    assert mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, by_mail = mail.message["List-Unsubscribe"].split(", ")
    assert by_mail.startswith("<mailto:") and unsubscriber_in(unquote(by_mail)).email == mail.to
    path = urlsplit(link.strip("<>")).path
    assert path[-20:] not in mail.reply_to
    assert '<form method="post">' in browser.get(path).text
    assert browser.post(path[:-1] + ("a" if path[-1] != "a" else "b")).status_code == 404
    assert suppression_of(mail.to) is None
    for _ in range(2):
        assert browser.post(path, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert suppression_of(mail.to).why == "asked"


def test_a_home_servers_mail_has_no_link_and_offers_to_unsubscribe_by_mail(world, sink):
    sink.start()
    world.rolled_game("Alice", "Bob")
    world.work()
    mail = sink.mails[-1]
    header = mail.message["List-Unsubscribe"]
    assert header.startswith("<mailto:play@seapost.localhost?") and unsubscriber_in(unquote(header)).email == mail.to
    assert mail.message["List-Unsubscribe-Post"] is None and "http" not in mail.text + mail.html


@pytest.mark.parametrize("answer", ["550 5.7.1 Blocked", "552 5.2.2 Full"])
def test_a_lobby_does_not_wait_for_ever_on_an_invitation_that_was_turned_away(world, sink, answer):
    sink.answers = {"bob@example.org": answer}
    sink.start()
    game = create_game(world.user("Alice"), NewGame("classic", ["bob@example.org"], bots=["random"] * 2)).game.id
    world.work()
    world.wait(days=3)
    assert world.load(game).game.status == Status.LOBBY and suppression_of("bob@example.org") is None
    world.wait(days=1)
    assert world.load(game).game.status == Status.PLAYING


@pytest.mark.parametrize("answer", ["550 5.4.4 No such domain", "450 4.1.2 Domain not found"])
def test_a_host_is_told_once_of_a_mistyped_domain_and_how_to_mend_it(world, sink, answer):
    sink.answers = {"bob@exmaple.org": answer}
    sink.start()
    create_game(world.user("Alice"), NewGame("classic", ["bob@exmaple.org"], bots=["random"] * 2))
    world.work()
    world.wait(hours=2)
    (notice,) = [mail for mail in sink.to("alice@example.org") if "readdress" in mail.text]
    assert "Bob" in notice.subject

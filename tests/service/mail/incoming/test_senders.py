import pytest
from sqlalchemy import select

from service.base.database import db
from service.base.errors import Conflict
from service.delivery.inbox import IncomingMail, read_again
from service.games.reachability import revoke_keys
from service.mail.incoming import game_replies
from service.mail.incoming.receive import store_mail

WORK = "work@example.net"


def has_ended(world):
    return world.load(world.game_id).state.active != "red"


def test_the_key_is_found_in_the_subject_when_the_tag_is_stripped(world, turn):
    reply = turn.answer("end")
    key = turn.reply_to.partition("+")[2].partition("@")[0]
    reply.replace_header("To", "play@seapost.localhost")
    reply.replace_header("Subject", f"AW: [#{'a' * 26}] {'long ' * 80}[#{key.upper()}]")
    world.deliver(reply)
    assert has_ended(world)


def test_a_second_address_counts_once_confirmed_and_until_removed(world, turn):
    world.reply(turn, f"Address add {WORK}<mailto:{WORK}>.")
    (question,) = world.new_mail(WORK)
    world.reply(question, "yes", sender=turn.to)
    world.reply(turn, "end", sender=WORK)
    assert not has_ended(world)
    world.reply(question, "Yes")
    assert f"{WORK} count too" in world.reply(turn, "addresses", sender=WORK)[-1].text
    world.write(WORK, "games")
    assert "your move" in world.new_mail(turn.to)[-1].text
    world.reply(turn, f"address remove {WORK}")
    world.reply(turn, "end", sender=WORK)
    assert not has_ended(world) and world.new_mail(WORK) == []


def test_the_mail_to_a_second_address_gives_no_other_power(world, turn):
    world.reply(turn, f"address add {WORK}")
    (question,) = world.new_mail(WORK)
    for sender in (WORK, turn.to):
        world.reply(question, "name Mallory", sender=sender)
    assert "Mallory" not in world.load(world.game_id).names.values()


def test_the_ready_made_reply_adds_the_address_that_a_reply_came_from(world, turn):
    (note,) = world.reply(turn, "end", sender=WORK)
    world.reply(note, note.ready_made[0])
    world.reply(turn, "end", sender=WORK)
    assert has_ended(world) and world.new_mail(WORK) == []


def test_whoever_is_forwarded_a_mail_cannot_add_themselves(world, turn):
    (note,) = world.reply(turn, f"address add {WORK}", sender=WORK)
    for typed in (note.ready_made[0], "yes"):
        world.reply(note, typed, sender=WORK)
    world.reply(turn, "end", sender=WORK)
    assert not has_ended(world) and world.new_mail(WORK) == []


@pytest.mark.parametrize("by_mail", [True, False])
def test_a_revoked_key_plays_nothing_and_a_fresh_mail_does(world, turn, by_mail):
    if by_mail:
        world.deliver(turn.answer("revoke"))
    else:
        assert revoke_keys(world.seats["red"], world.game_id) > 0
    fresh = next(mail for mail in world.new_mail(turn.to) if mail.kind == "turn")
    (note,) = world.reply(turn, "end")
    assert "revoked" in note.text and not has_ended(world)
    world.reply(fresh, "end")
    assert has_ended(world)


def test_a_mail_with_no_id_is_one_mail_by_any_way_in(world, turn):
    reply = turn.answer("end")
    del reply["Message-ID"]
    assert store_mail(reply.as_bytes(), turn.to, turn.reply_to, "smtp")
    assert not store_mail(b"Received: by mx\r\n" + reply.as_bytes().replace(b"\n", b"\r\n"), None, None, "imap")


def test_only_a_kept_mail_can_be_read_again(world, turn, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(game_replies, "submit", lambda *_: 1 / 0)
        world.reply(turn, "end")
    arrival_id = db.session.scalar(select(IncomingMail.id))
    read_again(arrival_id)
    world.work()
    assert has_ended(world)
    with pytest.raises(Conflict):
        read_again(arrival_id)

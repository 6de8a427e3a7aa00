import pytest
from sqlalchemy import select

from rules import Cards
from service.base.database import db
from service.base.errors import Invalid
from service.delivery.inbox import IncomingMail, MailStatus
from service.games.lobby.creation import NewGame, create_game
from service.mail.incoming import game_replies
from service.mail.incoming.answer_limits import IDLE_ANSWERS
from service.mail.incoming.receive import store_mail


def state(world):
    return world.load(world.game_id).state


def test_the_usual_turn_is_one_mail_and_one_reply(world, turn):
    assert world.reply(turn, "Hi all,\nBuild a road at b2 7\nEnd.\nThanks!") == []
    (next_turn,) = world.new_mail(world.seats["blue"])
    assert next_turn.kind == "turn" and "built a road at B2.7" in next_turn.text
    assert "Monday" not in next_turn.text
    assert world.new_mail(world.seats["white"]) == []


def test_a_receipt_for_an_open_turn_says_so_first(world, turn):
    (receipt,) = world.reply(turn, "road B2.7")
    assert receipt.kind == "receipt" and receipt.subject.startswith("Still your turn 1")
    assert receipt.text.splitlines()[2].startswith("It is still your turn")
    assert "end" in receipt.ready_made
    world.reply(turn, "end")
    assert state(world).active == "blue"


def test_a_refusal_says_what_stood_and_what_did_not(world, turn):
    world.give(world.game_id, red=Cards(1, 1, 1, 1, 1))
    (refusal,) = world.reply(turn, "buy card; road B2.7; settle D2.6; end")
    assert refusal.kind == "refusal"
    for line in (
        "Done: buy card. You drew",
        "Taken back: road B2.7",
        "Refused: settle D2.6. None of",
        "Not tried: end",
    ):
        assert line in refusal.text
    assert "end" in refusal.ready_made


@pytest.mark.parametrize(("typed", "cause"), [("road B2.7\nsetle B2.8", "settle B1.4"), ("Lovely game!", "no command")])
def test_an_unreadable_reply_changes_nothing_and_is_answered(world, turn, typed, cause):
    before = state(world)
    (refusal,) = world.reply(turn, typed)
    assert refusal.kind == "refusal" and cause in refusal.text
    assert state(world) == before


def test_a_mail_delivered_twice_runs_once_and_is_answered_once(world, turn):
    reply = turn.answer("offer 1 wood for 1 ore")
    world.deliver(reply)
    world.deliver(reply)
    assert len(state(world).offers) == 1
    assert len(world.new_mail(turn.to)) == 1


def test_a_button_pressed_twice_runs_once_and_gets_a_note(world, turn):
    world.reply(turn, "offer 1 wood for 1 ore")
    (note,) = world.reply(turn, "Offer 1 lumber for 1 ore")
    assert "did not run a second time" in note.text
    assert len(state(world).offers) == 1


def test_commands_that_were_wholly_refused_may_be_sent_again(world, turn):
    world.reply(turn, "city B2.4")
    world.give(world.game_id, red=Cards(grain=2, ore=3))
    world.reply(turn, "city B2.4")
    assert state(world).cities["red"] == {"B2.4"}


def test_yesterdays_end_does_not_end_todays_turn(world, turn):
    for seat in ("red", "blue", "white"):
        world.play(world.game_id, world.seats[seat], "end")
    world.new_mail(turn.to)
    (refusal,) = world.reply(turn, "roll; end")
    assert refusal.kind == "refusal" and "older mail" in refusal.text
    assert state(world).this_turn.dice == ()
    world.reply(refusal, "roll")
    assert state(world).this_turn.dice != ()


def test_talk_and_answers_to_offers_still_work_from_an_old_mail(world, turn):
    world.reply(turn, "end")
    world.play(world.game_id, world.seats["blue"], "offer 1 ore for 1 wood")
    world.reply(turn, "accept 1\nsay Thanks; gladly")
    assert state(world).hands["red"].ore == 1
    assert "said: Thanks; gladly" in world.new_mail(world.seats["blue"])[-1].text


def test_a_strangers_reply_runs_nothing_and_only_the_owner_hears_of_it(world, turn):
    (note,) = world.reply(turn, "end", sender="mallory@example.org")
    assert "mallory@example.org" in note.text
    assert state(world).active == "red"
    assert world.new_mail("mallory@example.org") == []


def test_an_unknown_key_gets_no_answer(world, turn):
    reply = turn.answer("end")
    reply.replace_header("To", f"play+{'a' * 26}@seapost.localhost")
    world.deliver(reply)
    assert world.new_mail(turn.to) == []


def test_a_robot_is_neither_run_nor_answered(world, turn):
    reply = turn.answer("end")
    reply["Auto-Submitted"] = "auto-replied"
    world.deliver(reply)
    assert state(world).active == "red" and world.new_mail(turn.to) == []


def test_a_loop_ends_at_the_cap_but_valid_moves_still_run(world, turn):
    answers = [world.reply(turn, "I am away.") for _ in range(IDLE_ANSWERS.most + 2)]
    assert sum(map(len, answers)) == IDLE_ANSWERS.most
    world.reply(turn, "end")
    assert state(world).active == "blue"


@pytest.mark.parametrize("confirmation", ["resign", "Yes"])
def test_resigning_by_mail_must_be_confirmed(world, turn, confirmation):
    (question,) = world.reply(turn, "resign")
    assert "red" in state(world).in_game and question.ready_made[0] == "resign"
    world.reply(question, confirmation)
    assert "red" not in state(world).in_game


def test_help_lists_commands_and_none_of_them_runs_when_quoted(world, turn):
    (help_mail,) = world.reply(turn, "help all")
    assert "`play monopoly ore`" in help_mail.text and "city for 2 grain, 3 ore" in help_mail.text
    reply = help_mail.answer("")
    reply.set_content("board\n\n" + help_mail.text)
    before = state(world)
    world.deliver(reply)
    assert [mail.kind for mail in world.new_mail(turn.to)] == ["receipt"] and state(world) == before


def test_joining_takes_the_name_from_the_reply(world):
    game = create_game(world.user("Alice"), NewGame("classic", ["rk77@example.org"])).game.id
    (invitation,) = world.new_mail("rk77@example.org")
    world.reply(invitation, "Yes!", sender="Robin Kay <RK77@example.org>")
    assert sorted(world.load(game).names.values()) == ["Alice", "Robin Kay"]


def test_a_mail_that_makes_our_code_fail_is_kept_and_blocks_nothing(world, turn, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(game_replies, "submit", lambda *_: 1 / 0)
        (apology,) = world.reply(turn, "road B2.7")
    assert "kept for a moderator" in apology.text
    world.reply(turn, "end")
    assert db.session.scalars(select(IncomingMail.fate).order_by(IncomingMail.id)).all() == [
        MailStatus.KEPT,
        MailStatus.RAN,
    ]


def test_a_mail_past_the_limit_is_refused(world):
    with pytest.raises(Invalid, match="25 MB"):
        store_mail(bytes(25 * 2**20 + 1), "a@example.org", "play@seapost.localhost", way_in="smtp")

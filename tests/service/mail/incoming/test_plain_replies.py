"""Letters, talk, help and `stop`, as people write them who have read no manual."""

import re

import pytest

from rules import Cards
from service.base.database import db
from service.delivery.suppressions import suppression_of
from service.games.commands.table_commands import SAYING
from service.games.lobby.creation import NewGame, create_game
from service.mail.incoming.answer_limits import IDLE_ANSWERS, PATIENT_ANSWERS
from tests.service.api.client import Seat

LUNCH = "Come to lunch on Sunday, all of you."


def state(world):
    return world.load(world.game_id).state


def said(world):
    return [logged.event.words for logged in world.log(world.game_id) if logged.event.type == "said"]


def lettered(mail):
    return {letter: commands for commands, letter in re.findall(r'^Reply "([^"]+)" \(([a-z])\)', mail.text, re.M)}


def letter_of(mail, opening):
    return next(letter for letter, commands in lettered(mail).items() if commands.startswith(opening))


def test_every_ready_made_reply_has_its_letter_in_the_mail_and_in_the_api(app, world, turn):
    assert lettered(turn) == dict(zip("abcde", turn.ready_made, strict=True))
    assert re.findall(r">([a-z])</span>", turn.html) == list("abcde")
    red = Seat(app, world.token(world.seats["red"]), world.game_id)
    items = red.get(f"{red.path}/suggestions").json["items"]
    assert {item["letter"]: item["commands"] for item in items} == lettered(turn)


def test_a_letter_runs_its_reply_and_needs_no_receipt(world, turn):
    assert world.reply(turn, letter_of(turn, "road B2.7; end")) == []
    assert "B2.7" in state(world).roads["red"] and state(world).active == "blue"


def test_a_letter_means_what_it_meant_in_the_mail_that_is_answered(world, turn):
    letter = letter_of(turn, "road B2.7; end")
    world.give(world.game_id, red=Cards(wood=2, brick=1, grain=2, ore=3))
    (receipt,) = world.reply(turn, "board")
    assert lettered(receipt).get(letter) != lettered(turn)[letter]
    world.reply(turn, letter)
    assert state(world).roads["red"] == {"B2.5", "B2.7"} and not state(world).cities["red"]


def test_talk_alone_reaches_nobody_until_its_writer_says_yes(world, turn):
    (answer,) = world.reply(turn, LUNCH)
    assert "Nobody else has seen" in answer.text and f"say {LUNCH}" in answer.ready_made and said(world) == []
    world.reply(answer, "yes")
    assert said(world) == [LUNCH]


def test_no_to_sending_talk_gives_up_no_seat(world):
    game_id = create_game(world.user("Alice"), NewGame("classic", ["bob@example.org", "cy@example.org"])).game.id
    (joined,) = world.reply(world.new_mail("bob@example.org")[0], "a")
    (question,) = world.reply(joined, LUNCH)
    (answer,) = world.reply(question, "no")
    assert "nothing was done" in answer.text
    assert [player.standing for player in world.load(game_id).players] == ["joined", "joined", "invited"]


def test_after_talk_on_words_go_to_the_table_until_talk_off(world, turn):
    world.reply(turn, "talk on")
    world.reply(turn, LUNCH)
    world.reply(turn, "talk off")
    world.reply(turn, "Bring your own pudding.")
    assert said(world) == [LUNCH]


def test_long_talk_is_split_and_the_move_beside_it_stands(world, turn):
    words = " ".join(["lunch"] * 200)
    world.reply(turn, f"road B2.7\nsay {words}")
    assert " ".join(said(world)) == words and len(said(world)) == 3 and "B2.7" in state(world).roads["red"]


def test_talk_beyond_the_days_limit_is_refused_aloud_and_the_moves_stand(world, turn):
    world.play(world.game_id, world.seats["red"], "\n".join(f"say {count}" for count in range(SAYING.most)))
    (receipt,) = world.reply(turn, "road B2.7\nsay One more thing\nend")
    assert "not passed on" in receipt.text and "you have used them" in receipt.text
    assert state(world).active == "blue" and len(said(world)) == SAYING.most


def test_talk_that_falls_with_a_refused_move_can_be_sent_with_one_reply(world, turn):
    (refusal,) = world.reply(turn, "city B2.4\nsay Look at my city")
    world.reply(refusal, letter_of(refusal, "say"))
    assert said(world) == ["Look at my city"]


def test_help_is_short_and_the_full_list_is_one_reply_away(world, turn):
    (short,) = world.reply(turn, "help")
    assert "`play knight`" in short.text and "`play monopoly ore`" not in short.text
    (full,) = world.reply(short, letter_of(short, "help all"))
    assert "`play monopoly ore`" in full.text


@pytest.mark.parametrize("where", ["a game", "no game"])
def test_stop_among_other_words_asks_first(world, turn, where):
    mail = turn if where == "a game" else world.write(turn.to, "games")[0]
    (question,) = world.reply(mail, "Stop!\nThat is not what I meant at all.")
    assert "we ask first" in question.text and not suppression_of(turn.to)
    world.reply(question, "yes")
    assert suppression_of(turn.to)


def test_stop_alone_acts_at_once(world, turn):
    world.reply(turn, "Stop!")
    assert suppression_of(turn.to)


def test_the_last_answer_before_the_cap_says_so_and_help_is_still_answered(world, turn):
    answers = [world.reply(turn, "Our office is closed.") for _ in range(IDLE_ANSWERS.most + 1)]
    assert ["our last answer" in answer.text for (answer,) in answers[-3:-1]] == [False, True] and answers[-1] == []
    assert len(world.reply(turn, "help")) == 1


def test_patience_with_a_person_ends_aloud_too(world, turn):
    for _ in range(PATIENT_ANSWERS.most - 1):
        PATIENT_ANSWERS.use(f"{world.seats['red']} games")
    db.session.commit()
    (last,) = world.reply(turn, "help")
    assert "our last answer" in last.text and world.reply(turn, "help") == []


def test_a_turn_mail_shows_prices_and_the_symbols_of_the_hand(turn):
    assert "city for 2 grain, 3 ore" in turn.text
    icons = [part["Content-ID"][1:-1] for part in turn.message.walk() if part.get_content_type() == "image/gif"]
    shown = re.findall(r'<img src="cid:([^"]+)"[^>]*> (\d \w+)</span>', turn.html)
    assert shown == list(zip(icons, ["2 wood", "1 brick", "1 wool"], strict=True))


def test_two_games_of_one_host_have_different_subjects(world):
    alice = world.user("Alice")
    for _ in range(2):
        create_game(alice, NewGame("classic", ["bob@example.org", "cy@example.org"]))
    invitations = world.new_mail("bob@example.org")
    receipts = [world.reply(invitation, "join")[0] for invitation in invitations]
    assert len({mail.subject for mail in invitations}) == 2
    assert [mail.subject for mail in receipts] == ["You are in (Alice's game)", "You are in (Alice's game no. 2)"]

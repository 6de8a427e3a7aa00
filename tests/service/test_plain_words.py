"""Whole sentences, in every channel. Red's settlement lies on ore 5 and grain 9."""

import html
import re

import pytest
from sqlalchemy import update

from rules import Cards
from service.accounts.models import ReplyKey, User
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from tests.service.api.client import Seat, problem
from tests.service.mail.incoming.test_plain_replies import LUNCH, lettered, said, state

ROADS = {"road B2.3; end", "road B2.7; end", "road B3.7; end", "road C2.3; end"}


@pytest.fixture
def red(app, world, turn):
    return Seat(app, world.token(world.seats["red"]), world.game_id)


@pytest.fixture
def offer(world, turn):
    """Red's mail about an offer of blue's."""
    world.reply(turn, "end")
    world.play(world.game_id, world.seats["blue"], "offer 1 ore for 1 wood to red")
    return world.new_mail(turn.to)[-1]


def type_in_the_box(world, text, **form):
    version = world.load(world.game_id).game.version
    browser = world.browser(world.seats["red"])
    page = browser.submit(f"/games/{world.game_id}", commands=text, typed="yes", version=version, **form).text
    return html.unescape(re.search(r'(?s)<div id="answer".*?\n</div>', page)[0])


def test_a_sentence_runs_and_its_receipt_says_what_was_understood_though_the_turn_is_over(world, turn):
    world.give(world.game_id, red=Cards(grain=2, ore=3))
    (receipt,) = world.reply(turn, "Build a city on my 9 wheat.\nEnd my turn.")
    assert "We understood: `city B2.4`, `end`." in receipt.text
    assert state(world).cities["red"] == {"B2.4"} and state(world).active == "blue"


def test_an_unclear_line_runs_nothing_and_a_letter_then_runs_the_whole_reply(world, turn):
    before = state(world)
    (question,) = world.reply(turn, "Build a road.\nEnd my turn.")
    assert state(world) == before and set(lettered(question).values()) == ROADS
    world.reply(question, "the second one")
    assert lettered(question)["b"].split()[1].rstrip(";") in state(world).roads["red"]
    assert state(world).active == "blue"


def test_a_letter_in_reply_to_a_mail_that_has_none_stored_runs_nothing(world, turn):
    db.session.execute(update(ReplyKey).values(quick_replies=None))
    db.session.commit()
    before = state(world)
    (answer,) = world.reply(turn, "b")
    assert state(world) == before and answer.kind == "refusal" and lettered(answer) == lettered(turn)


def test_yes_answers_did_you_mean(world, turn):
    world.play(world.game_id, world.seats["blue"], "offer 1 ore for 1 wood")
    world.new_mail(turn.to)
    (question,) = world.reply(turn, "accept")  # that mail knew of no offer
    assert question.ready_made == ["accept 1"] and state(world).offers
    world.reply(question, "yes")
    assert state(world).hands["red"].ore == 1


@pytest.mark.parametrize(("word", "ore"), [("yes", 1), ("accept", 1), ("no", 0)])
def test_one_word_answers_an_offer(world, offer, word, ore):
    answers = world.reply(offer, word)
    assert not state(world).offers and state(world).hands["red"].ore == ore
    assert all(answer.kind == "receipt" for answer in answers)


def test_the_writer_hears_that_talk_below_a_move_reached_nobody(world, offer):
    (receipt,) = world.reply(offer, f"accept 1\n{LUNCH}")
    assert state(world).hands["red"].ore == 1 and said(world) == [] and "Nobody else has seen" in receipt.text
    world.reply(receipt, "yes")
    assert said(world) == [LUNCH]


def test_a_say_of_three_lines_delivers_all_and_a_command_below_it_still_runs(world, turn):
    world.reply(turn, f"say Good news from Granny.\n{LUNCH}\nShe is baking.\nend")
    assert said(world) == [f"Good news from Granny. {LUNCH} She is baking."] and state(world).active == "blue"


def test_talk_below_a_command_is_no_part_of_a_say_above_it(world, turn):
    (receipt,) = world.reply(turn, "say Good luck\nend\nSee you at the weekend, Granny is baking")
    assert said(world) == ["Good luck"] and "“See you at the weekend, Granny is baking”" in receipt.text


def test_with_talk_on_the_greeting_and_signature_stay_behind(world, turn):
    world.reply(turn, "talk on")
    name = world.load(world.game_id).names["red"]
    world.reply(turn, f"Hi all,\nend\n{LUNCH}\nBest wishes,\n{name}")
    assert said(world) == [LUNCH] and state(world).active == "blue"


def test_bare_thanks_get_no_answer(world, turn):
    assert world.reply(turn, "Thanks!") == []


def test_a_trade_with_a_player_is_an_offer(world, turn):
    name = world.load(world.game_id).names["blue"]
    world.reply(turn, f"trade 2 wood for 1 ore with {name}")
    assert [offer.open_to for offer in state(world).offers] == [("blue",)]


def test_a_question_is_answered_in_every_channel(world, turn, red):
    question, answer = "How much is a ship?", "A ship costs 1 wood, 1 wool."
    assert answer in world.reply(turn, question)[0].text
    assert answer in type_in_the_box(world, question)
    assert red.post(f"{red.path}/reading", {"text": question}).json["answer"] == answer
    assert red.post(f"{red.path}/actions", {"text": question}).json["notes"] == [answer]


def test_the_language_follows_the_first_clear_reply_but_not_a_mere_reading(world, turn, red):
    red.post(f"{red.path}/reading", {"text": "Ich baue eine Straße und beende meinen Zug."})
    world.reply(turn, "Kolik stojí loď, prosím?")
    world.reply(turn, "Wie viele Karten habe ich auf der Hand?")
    assert db.session.get_one(User, world.seats["red"]).language == "cs"


def test_the_api_reads_without_changing_and_runs_what_it_read(red):
    before, text = red.game(), {"text": "build a road at B2.7, then I'm done"}
    assert red.post(f"{red.path}/reading", text).json["commands"] == ["road B2.7", "end"]
    assert red.game() == before
    assert red.post(f"{red.path}/actions", text).json["applied"] == ["road B2.7", "end"]


def test_the_api_refuses_unclear_text_with_choices(red):
    text = {"text": "build a road, then I'm done"}
    choices = problem(red.post(f"{red.path}/actions", text), 422, "unclear")["choices"]
    assert [choice["letter"] for choice in choices] == list("abcd")
    assert {"; ".join(choice["commands"]) for choice in choices} == ROADS
    assert red.post(f"{red.path}/reading", text).json["choices"] == choices


def test_an_invited_guest_may_ask_for_a_reading_and_a_stranger_may_not(app, world):
    bob, eve = world.user("Bob"), world.user("Eve")
    game_id = create_game(world.user("Alice"), NewGame("classic", ["bob@example.org", "cy@example.org"])).game.id
    path, text = f"games/{game_id}/reading", {"text": "yes"}
    assert Seat(app, world.token(bob), game_id).post(path, text).json["commands"] == ["join"]
    problem(Seat(app, world.token(eve), game_id).post(path, text), 404, "no_such_game")


def test_the_site_shows_choices_as_buttons_and_takes_their_letters(world, turn):
    answer = type_in_the_box(world, "build a road, then I'm done")
    buttons = re.findall(r'<button name="commands" value="([^"]+)"', answer)
    assert set(buttons) == ROADS
    type_in_the_box(world, "c", choices=re.search(r'name="choices" value="([^"]+)"', answer)[1])
    assert state(world).roads["red"] == {"B2.5", buttons[2].split()[1].rstrip(";")}


def test_a_place_that_fits_nothing_is_not_answered_with_a_dozen_guesses(world):
    _, seats = world.game("Alice", "Bob", "Carol", scenario="new-shores")
    prompt = world.new_mail(seats["red"])[-1]
    [answer] = world.reply(prompt, "setle A1.2")
    assert answer.kind == "refusal" and "setle" in answer.text
    assert answer.ready_made[-len(prompt.ready_made) :] == prompt.ready_made and len(answer.ready_made) < 6

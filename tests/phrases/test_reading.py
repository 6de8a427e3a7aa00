"""What the labelled replies do not show: choices, talk, questions, twists and the writer's language."""

from dataclasses import replace

import pytest

import rules
from service.games.reading.reader import read_reply
from service.games.reading.reading import Question, Topic
from tests.phrases.judging import commands, situation, situation_at, state_of


def read(text, name="turn", **changes):
    return read_reply(text, replace(situation(name), **changes))


def choices(reading):
    return [commands(choice) for choice in reading.choices]


def test_one_unclear_line_holds_back_the_whole_reply_and_each_choice_holds_all_of_it():
    reading = read("Build a city on my wheat.\nEnd my turn.")
    assert not reading.actions and choices(reading) == ["city B2.4; end", "city B4.4; end"]
    assert reading.refusal.code == "unclear" and "Build a city on my wheat" in reading.refusal.message


def test_a_hex_with_two_victims_asks_only_whom_to_rob():
    assert choices(read("robber E4", "robber")) == ["robber E4 blue", "robber E4 white"]


def test_a_trade_with_a_person_is_an_offer_to_them():
    names = {"red": "Alena", "blue": "Táta", "white": "Jörg"}
    assert commands(read("trade 2 ore for 1 sheep with Tata", names=names).actions) == "offer 2 ore for 1 wool to blue"


def test_a_clear_move_is_handed_on_even_if_the_rules_will_refuse_it():
    assert commands(read("put a road at d4 1").actions) == "road C5.7"


def test_a_move_out_of_turn_becomes_no_plan_unasked():
    reading = read("Build a city on my 6 wood", "waiting")
    assert not reading.actions and "plan city B2.4" in choices(reading)


@pytest.mark.parametrize(
    ("name", "words", "meant"),
    [
        ("turn", "done|pass|finished|next|hotovo|konec|fertig|passe", "end"),
        ("turn", "oops, undo that|undo that please|Oops, take that back|jejda, vrať to|ups, rückgängig", "undo"),
        ("before_roll", "dice|roll please|hoď|würfeln", "roll"),
        ("invite", "yes|ok|sure|ano|jo|ja|gern|a", "join"),
        ("invite", "no|nope|ne|nein", "no"),
        ("offer", "yes|ok|accept|deal|ano|beru|ja", "accept 1"),
        ("offer", "no|decline|pass|ne|nein", "decline 1"),
        ("confirm", "yes|ok|ano|ja|a", "buy card"),
        ("own_offer", "withdraw my offer|stahuji nabídku", "withdraw 1"),
    ],
)
def test_the_shortest_answers_are_sure(name, words, meant):
    assert {each: commands(read(each, name).actions) for each in words.split("|")} == dict.fromkeys(
        words.split("|"), meant
    )


@pytest.mark.parametrize("name", ["invite", "robber", "turn", "discard", "offer", "two_offers"])
@pytest.mark.parametrize("text", ["b", "B.", "b please", "Hi all,\nb\nThanks!"])
def test_a_bare_letter_is_sure_whatever_it_stands_for(name, text):
    assert commands(read(text, name, quick_replies=["board", "help all"]).actions) == "help all"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("discard", "3 wool and a wood or a brick"),
        ("turn", "I'll skip the settlement"),
        ("turn", "Možná pak koupím kartu"),
        ("turn", "no city on the 6 wood"),
        ("turn", "Build a city on my 6 wheat."),
    ],
)
def test_the_safeguards_hold_even_for_weights_that_favour_every_move(monkeypatch, name, text):
    eager = {"used": {"any": 30.0}, "end": {"any": -60.0}}
    monkeypatch.setattr("service.games.reading.reader.learnt_weights", lambda: eager)
    assert not read(text, name).actions


@pytest.mark.parametrize(
    "line",
    [
        "> buy a card",
        'Reply "buy card" to draw one.',
        'Odpovězte "kup kartu" a líznete si.',
        "Love,\nAl\n12 Harbour Road",
    ],
)
def test_quotes_ready_made_replies_and_signatures_never_run(line):
    assert commands(read(f"A city on my 6 wood please.\n{line}").actions) == "city B2.4"


def test_talk_is_kept_as_typed_without_greeting_and_signature():
    reading = read("Hi all,\ncity on the 6 wood. Lunch at OURS on Sunday?\nLove,\nAlena")
    assert (commands(reading.actions), reading.talk, reading.questions) == ("city B2.4", "Lunch at OURS on Sunday?", [])
    assert read("Thanks!\nAlena").talk == ""


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("what does a city cost again", Question(Topic.PRICES, subject="city")),
        ("Co mám vlastně v ruce?", Question(Topic.HAND)),
        ("wer führt", Question(Topic.SCORE)),
        ("How many cards has Jörg got?", Question(Topic.CARDS, "white")),
        ("Kolik bodů má Pavel?", Question(Topic.POINTS, "blue")),
        ("whose go is it", Question(Topic.TURN)),
        ("bis wann muss ich ziehen", Question(Topic.DEADLINE)),
        ("co přesně dělá monopol?", Question(Topic.CARD, subject="monopoly")),
        ("do ships count for longest road", Question(Topic.RULE, subject="longest_route")),
        ("what can I do", Question(Topic.OPTIONS)),
    ],
)
def test_a_question_has_its_topic(text, question):
    assert read(text).questions == [question]


@pytest.mark.parametrize(("text", "language"), [("česky", "cs"), ("auf Deutsch", "de"), ("in English please", "en")])
def test_a_language_is_asked_for_in_its_own_words(text, language):
    assert commands(read(text).actions) == f"language {language}"


def test_a_reply_tells_its_language_only_if_that_is_clear():
    assert [read(text).language for text in ("Koupím si kartu a končím", "buy card", "ok")] == ["cs", None, None]
    assert [read(text).language for text in ("city Z1.2", "sorry", "How much is a city?")] == [None, None, "en"]


def test_only_a_sentence_calls_for_a_receipt():
    assert [read(text).took_a_sentence for text in ("end", "done", "a", "a dev card, please")] == [False] * 3 + [True]


def test_yes_and_no_answer_the_one_thing_that_was_asked():
    assert [commands(read(text, yes="resign", no="no").actions) for text in ("ano", "nein")] == ["resign", "no"]


def test_a_letter_that_the_mail_did_not_have_is_unclear():
    assert read("b", quick_replies=()).refusal.code == "unclear"


def test_after_a_roll_nothing_rests_on_the_cards_that_it_may_bring():
    reading = read("roll, then give the bank all my sheep for a brick", "before_roll")
    assert not reading.actions and reading.refusal


@pytest.mark.parametrize("text", ["jsem pryč do 15. 3.", "bin bis zum 15. März weg", "away till March 15th"])
def test_a_day_is_read_as_each_country_writes_it(text):
    assert commands(read(text).actions) == "away until 2027-03-15"


@pytest.mark.parametrize("text", ["I'll claim the theater", "zabírám divadlo", "Ich beanspruche das Theater"])
def test_a_twists_command_is_read_from_its_form(text):
    source = state_of("turn").scenario.source + "[twists.wonders.theatre]\ncost = { wool = 1 }\n"
    state = rules.new_game(rules.read_scenario(source), 3, b"1")
    state = replace(state, course=state_of("turn").course)
    assert commands(read_reply(text, situation_at(state)).actions) == "claim theatre"


def test_an_address_below_a_command_holds_nothing_up():
    reading = read("roll\nBlock C, Quay Road\nP.S. Granny is baking", "before_roll")
    assert (commands(reading.actions), reading.talk) == ("roll", "Block C, Quay Road P.S. Granny is baking")


@pytest.mark.parametrize("word", ["ok", "yes", "jo"])
def test_yes_rolls_if_nothing_else_can_be_done(word):
    state = rules.new_game(state_of("turn").scenario, 3, b"1")
    assert commands(read_reply(word, situation_at(state)).actions) == "roll"

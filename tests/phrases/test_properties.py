"""What holds for any reply."""

import cProfile
import pstats
import random
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from rules import Cards
from service.games.reading.reader import read_reply
from tests.phrases.judging import situation, situation_at, state_of

SETS = [tomllib.loads(file.read_text("utf-8")) for file in sorted(Path(__file__).parent.glob("shared/*.toml"))]
REPLIES = [case["text"] for cases in SETS for each in cases.values() for case in each]
WORDS = [word for reply in REPLIES for word in reply.split(" ")]
ODDITIES = ["\n", "\x00", "\ud800", "9" * 5000, "z99.12", "a0", "0", "x99", "?", ";", "*", "²", "٣", "İ", "31.2.", "> "]


def outcome(reading):
    return reading.actions, reading.choices, reading.refusal and reading.refusal.message, reading.questions


@pytest.mark.parametrize("name", SETS[0])
def test_any_text_is_read_and_nothing_runs_while_it_is_unsure(name):
    chance = random.Random(name)
    for _ in range(100):
        pieces = [*chance.choices(WORDS, k=chance.randint(0, 9)), *chance.choices(ODDITIES, k=chance.randint(0, 2))]
        pieces += chance.choices(REPLIES, k=chance.randint(0, 2))
        chance.shuffle(pieces)
        reading = read_reply(" ".join(pieces), situation(name))
        assert not (reading.actions and (reading.refusal or reading.choices))
        assert reading.refusal or not reading.choices


def calls_to_read(text, name):
    with cProfile.Profile() as profile:
        read_reply(text, situation(name))
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("unit", ["road ", "6 or ", "no, ", "xqz. ", "why? "])
def test_the_work_grows_no_faster_than_the_text(unit):
    read_reply(unit, situation("two_offers"))
    short, long = (calls_to_read("city b2.4, " + unit * count, "two_offers") for count in (1500, 4500))
    assert long < 3.5 * short


@pytest.mark.parametrize("name", ["before_roll", "robber", "turn", "two_offers"])
def test_games_that_differ_only_in_secrets_read_alike(name):
    state = state_of(name)
    swapped = Cards(wood=1, brick=-1)
    hands = {"blue": state.hands["blue"].plus(swapped), "white": state.hands["white"].minus(swapped)}
    twin = replace(state, hands={**state.hands, **hands}, deck=state.deck[1:] + state.deck[:1], seed=b"another")
    here, there = situation_at(state), situation_at(twin)
    for text in (case["text"] for case in SETS[2][name]):
        assert outcome(read_reply(text, here)) == outcome(read_reply(text, there)), text

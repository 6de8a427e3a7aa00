"""Whatever a file says in a twist's keys, it is refused with a reason or can be played to the end."""

import copy
import random

import pytest

import rules
from rules.scenarios.playability import check_scenario
from tests.rules.invariants import Referee
from tests.rules.table import has
from tests.rules.twists.sound import KEYS, SAILOR, keys_with, text_of
from tests.rules.twists.test_pairs import GAME, is_permitted, with_required

NONSENSE = [[], {}, "", "Z99.1", "C5", "C5.12", "C5.11", -1, 0.5, 10**9, True, [[]], [{}], "{place}"]
SURROUNDINGS = [
    *({"pieces": {piece: count}} for piece in ("roads", "ships", "settlements", "cities") for count in (0, 1, 2)),
    *({"setup_rounds": rounds} for rounds in (0, 10)),
    *({"setup_on": hexes} for hexes in ([], ["C5"], ["A1"])),
    {"seats": {}},
    {"seats": {}, "bank": 0},
    {"seats": {}, "deck": {}},
    {"points": 1},
    {"pool": {"harbours": {"any": 1000}}},
]


def entries(value):
    """Each table or list within a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from entries(value[key])


def changed(value, chance):
    if chance.random() < 0.15:
        return copy.deepcopy(chance.choice(NONSENSE))
    if isinstance(value, list):
        return chance.choice([[], value[:1], value[1:], value[::-1], value * 2])
    if isinstance(value, dict):
        return dict(chance.sample(list(value.items()), max(0, len(value) - 1)))
    if isinstance(value, str):
        hour = value.partition(".")[2]
        hex_ = f"{chance.choice('ABCDEFG')}{chance.randint(1, 6)}"
        return f"{hex_}.{hour}" if hour else hex_
    return chance.choice([0, 1, 2, 12, 20, 1000])


def odd_file(chance):
    names = []
    for name in chance.sample(sorted(KEYS), chance.randint(1, 5)):
        names += [name] if is_permitted(with_required([*names, name])) else []
    keys = copy.deepcopy(keys_with(*with_required(names)) | GAME | chance.choice([{}] * 10 + SURROUNDINGS))
    for _ in range(chance.choice([1, 1, 1, 2])):
        if spots := [spot for table in keys["twists"].values() for spot in entries(table)]:
            holder, key = chance.choice(spots)
            holder[key] = changed(holder[key], chance)
    if chance.random() < 0.2:  # the deal may then move the deserts that divide islands
        keys["map"] = keys["map"].replace("wood11", "land").replace("grain9", "land")
        keys["pool"] |= {"terrain": {chance.choice(["desert", "sea"]): 1, "gold": 1}, "numbers": [6, 8]}
    return text_of(keys)


def play_odd_files(seeds):
    played = 0
    for seed in seeds:
        chance = random.Random(seed)
        source, options = odd_file(chance), {"turn_limit": 8, "board": chance.choice(["fixed", "shuffled"])}
        problems = check_scenario(source, options)
        try:
            scenario = rules.read_scenario(source, options)
        except rules.ScenarioError:
            assert problems, source
            continue
        referee = Referee(scenario, 3, seed, thoroughness=0.03)
        referee.play_at_random(2000)
        assert referee.state.winner, source
        played += 1
    assert len(seeds) / 10 < played < len(seeds)


def test_an_odd_file_is_refused_or_played_to_the_end():
    play_odd_files(range(120))


@pytest.mark.slow
def test_many_odd_files_are_refused_or_played_to_the_end():
    play_odd_files(range(120, 1200))


@pytest.mark.parametrize(
    "keys",
    [
        {"map": "sea", "setup_rounds": 2, "twists": {"free_harbours": {"by": "seats"}, "pirate": {}}},
        {"map": "desert", "setup_rounds": 2, "twists": {"barren": {"islands": ["A1"]}}},
        keys_with("fleet", "fortresses") | {"points": 1, "deck": {}, "seats": {"red": SAILOR | has(hand="")}},
    ],
    ids=["no land", "only barren land", "no knight for the fortress"],
)
def test_a_game_that_cannot_be_won_ends_at_the_turn_limit(keys):
    referee = Referee(rules.read_scenario(text_of(keys), {"turn_limit": 40}), 3, seed=1, thoroughness=0)
    referee.play_at_random(2000, resign_chance=0)
    assert (referee.state.won_by, referee.state.turn) == ("turn_limit", 40)

"""Twists together. Players first make each twist's mechanic occur, and then go on at random."""

import os
import random
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import combinations

import pytest

import rules
from rules.twists import all_twists
from tests.rules.invariants import Referee, random_move
from tests.rules.table import has
from tests.rules.twists.sound import KEYS, keys_with, text_of

SEATS = {
    "red": has(
        settlements="C3.2", ships="C4.11", hand="14 wood 14 wool 14 brick 14 grain", development="3 knight", knights=3
    ),
    "blue": has(cities="E3.2", settlements="E1.8", ships="E4.11", hand="4 wood 4 wool"),
    "white": has(settlements="G3.2", ships="G4.11", hand="5 ore"),
}
GAME = {"seats": SEATS, "setup_rounds": 1, "points": 30, "bank": 30, "pool": {"harbours": {"any": 2}}}

# What players do when they can, in this order. Places stand under their output names.
WISHES = [
    *("harbour G1.7", "harbour G2.7", "settle A2.4", "settle F1.4", "settle D1.4"),
    *("road A2.5", "road F1.5", "road D1.5", "roll"),
    *("ship B4.7", "settle B4.6", "ship B4.5", "ship B5.7", "ship C4.3", "ship D4.7"),
    *("claim *", "build wonder", "pirate *", "play knight", "attack", "end"),
]


def emits(event_type, **fields):
    def occurs(move):
        events = [event for event in move.events if event.type == event_type]
        return any(all(test(getattr(event, name)) for name, test in fields.items()) for event in events)

    return occurs


def narrows_the_choice(name):
    def occurs(move):
        state = move.before
        others = tuple(twist for twist in state.scenario.twists if twist.name != name)
        without = replace(state, scenario=replace(state.scenario, twists=others))
        return bool(set(rules.legal_actions(without, move.seat)) - set(rules.legal_actions(state, move.seat)))

    return occurs


MECHANICS = {
    "awards": lambda move: move.state.knights["red"] >= 3 and move.state.trophies["largest_army"] is None,
    "barren": lambda move: "C7" in move.state.scenario.drawn.numbers and "C7" not in move.state.board.numbers,
    "cloth": emits("cloth_earned"),
    "crossings": emits("crossing_changed"),
    "desert_border": lambda move: "A1" not in move.state.scenario.setup_hexes(move.state.board),
    "dice_deck": lambda move: len(move.state.memories["dice_deck"].left) < 36,
    "discard_limit": emits("discarded", cards=lambda cards: cards.total < 4),
    "fleet": emits("fleet_attacked"),
    "fog": emits("fog_lifted"),
    "fortresses": emits("fortress_attacked"),
    "free_harbours": lambda move: move.action.type == "harbour" and not move.state.board.spare_harbours,
    "friendly_robber": narrows_the_choice("friendly_robber"),
    "gifts": emits("gift_found", gift="point".__eq__),
    "island_bonus": emits("island_claimed"),
    "no_setup": narrows_the_choice("no_setup"),
    "number_bag": emits("hex_numbered", origin=bool),
    "pirate": emits("pirate_moved"),
    "wonders": emits("wonder_built"),
}


def with_required(names):
    return sorted({*names, *(other for name in names for other in all_twists()[name].requires)})


def is_permitted(names):
    return all(set(names).isdisjoint(all_twists()[name].excludes) for name in names)


def largest_sets():
    """Each set of twists to which no other can be added."""
    quarrelsome = {each for name, twist in all_twists().items() for other in twist.excludes for each in (name, other)}
    subsets = (each for size in range(len(quarrelsome)) for each in combinations(sorted(quarrelsome), size))
    sets = {frozenset(with_required(each)) for each in subsets}
    permitted = list(filter(is_permitted, sets))
    largest = [each for each in permitted if not any(each < other for other in permitted)]
    return sorted(sorted(each | (all_twists().keys() - quarrelsome)) for each in largest)


PAIRS = [pair for pair in combinations(sorted(all_twists()), 2) if is_permitted(with_required(pair))]


def pairs_to_play_for_long():
    """A seeded share in which every twist occurs. `make test-pairs` plays them all."""
    if os.environ.get("TWIST_PAIRS") == "all":
        return PAIRS
    chance = random.Random(1)
    drawn = (chance.sample([pair for pair in PAIRS if name in pair], 2) for name in sorted(all_twists()))
    return sorted({pair for pairs in drawn for pair in pairs})


def wished_move(referee):
    state = referee.state
    seat = rules.waiting(state)[0].seat
    legal = {action.command: action for action in rules.legal_actions(state, seat)}
    for wish in WISHES:
        for command in legal:
            if fnmatchcase(command, wish):
                return seat, legal[command], ["3 4"] if command == "roll" and state.turn == 1 else []
    return random_move(state, referee.chance)


def play_together(names, seed, thoroughness, random_moves):
    keys = keys_with(*with_required(names), **{"wonders": {"levels": 50}} if "wonders" in names else {})
    referee = Referee(rules.read_scenario(text_of(keys, **GAME)), 3, f"{names} {seed}", thoroughness)
    missing = set(names)
    while missing and len(referee.moves) < 150:
        referee.play(*wished_move(referee))
        missing = {name for name in missing if not MECHANICS[name](referee.moves[-1])}
    assert not missing, [move.line for move in referee.moves]
    referee.play_at_random(random_moves)


def test_every_twist_has_keys_and_a_mechanic_here():
    assert KEYS.keys() == MECHANICS.keys() == all_twists().keys()


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_a_pair_of_twists_plays_together(pair):
    play_together(pair, seed=0, thoroughness=0.06, random_moves=50)


@pytest.mark.parametrize("names", largest_sets(), ids="+".join)
def test_all_compatible_twists_play_together(names):
    play_together(names, seed=0, thoroughness=0.5, random_moves=200)


@pytest.mark.slow
@pytest.mark.parametrize("names", [*pairs_to_play_for_long(), *largest_sets()], ids="+".join)
def test_twists_play_together_for_long(names):
    play_together(names, seed=1, thoroughness=0.1, random_moves=300)

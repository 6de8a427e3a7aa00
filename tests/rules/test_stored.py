"""What was stored under one release opens under a later one."""

from dataclasses import dataclass, replace

import pytest

import rules
from rules.frame.twist import Twist
from rules.scenarios.reader import stored_scenario
from rules.state.chance import seed_from
from tests.rules.table import STRAIT, Table, has, scenario_text

# Neighbouring settlements fail the checks but can be played, as a fault that a later release begins to check would.
CROWDED = scenario_text(STRAIT, seats={"red": has(settlements="C3.6 C3.4")})


@dataclass(frozen=True)
class Tally:
    old: int = 0
    new: int = 7


@dataclass(frozen=True, kw_only=True)
class Counting(Twist[Tally]):
    name = "counting"
    memory_type = Tally


def written_record():
    game = rules.Game(stored_scenario(CROWDED), 2, b"secret")
    game.submit("red", "roll")
    return game.record().to_json()


@pytest.mark.parametrize(("stored", "opened"), [({"counting": {"old": 3}}, Tally(3, 7)), ({}, Tally(0, 7))])
def test_what_a_twist_did_not_remember_yet_gets_its_default(stored, opened):
    state = Table(STRAIT).state
    snapshot = rules.save_state(state) | {"memories": stored}
    assert rules.load_state(snapshot, replace(state.scenario, twists=(Counting(),))).memories == {"counting": opened}


def test_a_part_of_the_state_that_lacks_a_field_gets_its_default():
    state = Table(STRAIT).state
    snapshot = rules.save_state(state)
    del snapshot["this_turn"]["offers_by"], snapshot["board"]["borders"]
    assert rules.load_state(snapshot, state.scenario) == state


def test_a_stored_scenario_is_not_checked_again():
    with pytest.raises(rules.ScenarioError, match="next to another building"):
        rules.read_scenario(CROWDED)
    state = rules.new_game(stored_scenario(CROWDED, {"points": 5}), 2, seed_from(b"secret"))
    assert (state.points("red"), state.scenario.points) == (2, 5)


@pytest.mark.parametrize(("source", "cause"), [("name = ", "not valid TOML"), (CROWDED + "robber = 5", "robber")])
def test_a_stored_scenario_that_cannot_be_read_names_the_cause(source, cause):
    with pytest.raises(rules.ScenarioError, match=cause):
        stored_scenario(source)


def test_a_written_record_opens_though_its_scenario_fails_the_checks():
    record = rules.read_record(written_record())
    assert rules.verify(record) == []
    assert [step.refusal for step in rules.replay(record)] == [None]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"commitment": None}, "next to another building"),
        ({"board": None}, "next to another building"),
        ({"scenario": scenario_text(STRAIT, twists={"fleet": {"path": []}})}, "must be a ring"),
        ({"scenario": scenario_text(STRAIT, seats={"red": has(knights=99)})}, "short of the prepared cards"),
    ],
)
def test_any_other_record_of_an_unsound_scenario_is_refused_with_its_problems(changes, cause):
    with pytest.raises(rules.RecordError, match=cause):
        rules.read_record(written_record() | changes)

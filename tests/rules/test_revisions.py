from dataclasses import replace

import pytest

import rules
from tests.rules.table import STRAIT, Table, has

RED = has(settlements="C3.6", roads="C3.5", development="1 roads", hand="1 wood 1 brick 1 wool 1 grain")
FIRST_PIECE = ("red: roll => 1 1", "red: play roads", "red: road C3.3")
SETTLING_BETWEEN = (*FIRST_PIECE, "red: settle C3.2", "red: road C3.1")


def after_the_first_piece(revision=2, **keys):
    table = Table(STRAIT, red=RED, **keys)
    table.state = rules.new_game(table.state.scenario, 3, b"test", revision=revision)
    table.play(*FIRST_PIECE)
    return table


def record_json(**changes):
    """A record with a settlement between the free pieces, as the first release wrote it."""
    scenario = Table(STRAIT, red=RED).state.scenario
    secrets = (bytes([number]) for number in range(256))
    records = (rules.Record(scenario, 3, SETTLING_BETWEEN[:1], secret).to_json() for secret in secrets)
    data = next(data for data in records if not rules.verify(rules.read_record(data)))
    del data["revision"]
    return data | {"moves": list(SETTLING_BETWEEN)} | changes


def refusals(record):
    return [step.refusal.code for step in rules.replay(record) if step.refusal]


def test_a_settlement_waits_for_the_second_free_piece():
    after_the_first_piece().refuses("red: settle C3.2", "free_piece_first")


def test_a_settlement_need_not_wait_for_a_piece_that_cannot_be_placed():
    table = after_the_first_piece(pieces={"roads": 2, "ships": 0})
    table.play("red: settle C3.2")
    assert table.points("red") == 2


def test_a_game_saved_by_the_first_release_may_still_settle_between_free_pieces():
    table = after_the_first_piece()
    snapshot = rules.save_state(table.state)
    del snapshot["revision"]
    table.state = rules.load_state(snapshot, table.state.scenario)
    table.play("red: settle C3.2")
    assert table.state.revision == 1


@pytest.mark.parametrize("revision", [1, 2])
def test_snapshots_views_and_imagined_states_keep_the_revision(revision):
    state = after_the_first_piece(revision).state
    assert rules.load_state(rules.save_state(state), state.scenario) == state
    assert rules.imagine(rules.view_for(state, "red")).revision == revision


def test_a_game_under_an_unknown_revision_is_neither_begun_nor_opened():
    state = Table(STRAIT).state
    with pytest.raises(ValueError, match="revision 3"):
        rules.new_game(state.scenario, 3, b"test", revision=3)
    with pytest.raises(ValueError, match="revision 3"):
        rules.load_state(rules.save_state(replace(state, revision=3)), state.scenario)


def test_a_record_of_the_first_release_still_replays_and_verifies():
    record = rules.read_record(record_json())
    assert (refusals(record), rules.verify(record)) == ([], [])
    assert record.to_json()["revision"] == 1


@pytest.mark.parametrize("changes", [{"revision": 2}, {"commitment": None}])
def test_a_record_is_under_the_newest_rules_if_it_says_so_or_has_no_commitment(changes):
    assert refusals(rules.read_record(record_json(**changes))) == ["free_piece_first"]


@pytest.mark.parametrize("revision", [3, 0, -1, 1.5, True, "new", [2]])
def test_a_record_with_an_unknown_revision_is_refused(revision):
    with pytest.raises(rules.RecordError, match="`revision`"):
        rules.read_record(record_json(revision=revision))


def test_the_bot_suggests_settling_only_after_the_second_piece():
    table = after_the_first_piece()
    suggestions = rules.BOTS["strong"]().suggest(rules.view_for(table.state, "red"))
    assert any("settle" in suggestion.commands for suggestion in suggestions)
    assert all(rules.run(table.state, "red", suggestion.actions).refusal is None for suggestion in suggestions)

import hmac
import json
import random

import pytest

import rules
from rules.engine.moves import play
from rules.state.chance import lot_of, seed_from
from tests.rules.invariants import random_move
from tests.rules.table import STRAIT, scenario_text

SECRET = bytes(range(32))
OFFERED = ["marta's words", "<id@example.org>", "žluťoučký"]


def played_record(slug="classic", moves=120):
    """A record as the service writes it, as JSON."""
    scenario = rules.read_scenario(rules.shipped_scenarios()[slug])
    seed = seed_from(SECRET, OFFERED)
    contributions = dict(zip(rules.SEATS, sorted(OFFERED, key=lambda each: lot_of(seed, each)), strict=False))
    state, chance, lines = rules.new_game(scenario, 3, seed), random.Random(1), []
    for _ in range(moves):
        move = play(state, *random_move(state, chance))
        state = move.state
        lines.append(move.line)
    return rules.Record(scenario, 3, lines, SECRET, contributions).to_json(), state


@pytest.fixture
def data():
    return played_record()[0]


def problems(data, commitment=None):
    return " ".join(rules.verify(rules.read_record(json.dumps(data)), commitment))


@pytest.mark.parametrize("slug", ["classic", "new-shores"])
def test_a_written_record_replays_to_the_same_state_and_verifies(slug):
    data, state = played_record(slug)
    assert list(rules.replay(rules.read_record(json.dumps(data))))[-1].state == state
    assert problems(data) == ""


def test_results_that_are_left_out_are_drawn_from_the_secret(data):
    lines = data["moves"]
    data["moves"] = [line.partition(" =>")[0] if number % 2 else line for number, line in enumerate(lines)]
    assert [step.move.line for step in rules.replay(rules.read_record(data))] == lines


def test_a_written_record_replays_without_its_secret(data):
    del data["secret"]
    assert not any(step.refusal for step in rules.replay(rules.read_record(data)))


def test_a_changed_roll_fails_to_verify(data):
    at = next(at for at, line in enumerate(data["moves"]) if "roll" in line and not line.endswith("6 6"))
    data["moves"][at] = data["moves"][at][:-3] + "6 6"
    assert f"Move {at + 1} " in problems(data)


def test_a_changed_board_fails_to_verify(data):
    hexes = data["board"]["hexes"]
    hexes["D4"], hexes["B3"] = hexes["B3"], hexes["D4"]
    assert "The board" in problems(data)


def test_a_changed_seat_order_fails_to_verify(data):
    by_seat = data["contributions"]
    by_seat["red"], by_seat["blue"] = by_seat["blue"], by_seat["red"]
    assert "The seats" in problems(data)


@pytest.mark.parametrize(("seat", "complaint"), [("red", "The board"), ("brown", "from outside the game")])
def test_a_changed_or_added_contribution_fails_to_verify(data, seat, complaint):
    data["contributions"][seat] = "something else"
    assert complaint in problems(data)


def test_the_secret_must_fit_the_commitment_that_a_player_kept(data):
    assert problems(data, data["commitment"].upper()) == ""
    assert "not the one that was committed to" in problems(data, "00" * 32)


def test_a_seed_gives_the_same_board_and_dice_in_every_release(data):
    assert [data["board"]["hexes"][hex_] for hex_ in ("B3", "D4", "F5")] == ["ore4", "brick3", "grain8"]
    assert [line[-3:] for line in data["moves"] if ": roll" in line][:4] == ["2 4", "3 5", "5 5", "2 3"]


def test_a_refused_move_changes_nothing_and_replay_goes_on():
    moves = ["red: end", "red: roll", "nonsense", "red: roll; end", "RED: Roll => 1 1"]
    record = rules.read_record(
        {"format": 1, "scenario": scenario_text(STRAIT), "seats": ["red", "blue"], "moves": moves}
    )
    codes = [step.refusal and step.refusal.code for step in rules.replay(record)]
    assert codes == ["roll_first", "chance_unknown", "unreadable", "unreadable", None]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": 2}, "Upgrade"),
        ({"format": "n/a"}, "a version number"),
        ({"chance": 2}, "Upgrade"),
        ({"seats": ["blue", "red"]}, "`seats`"),
        ({"seats": ["red"]}, "2 to 4 players"),
        ({"moves": [1]}, "`moves`"),
        ({"secret": "xyz"}, "hexadecimal"),
        ({"secret": None, "board": None}, "needs a `secret`"),
        ({"scenario": "name = "}, "not valid TOML"),
        ({"board": {"hexes": {"A1": "sea"}}}, "not a deal"),
    ],
)
def test_a_malformed_record_is_refused_with_the_cause(change, complaint):
    with pytest.raises(rules.RecordError, match=complaint):
        rules.read_record(played_record(moves=0)[0] | change).start()


def test_the_dice_follow_from_the_documented_method(data):
    contributions = json.dumps(sorted(data["contributions"].values()))
    seed = hmac.digest(bytes.fromhex(data["secret"]), contributions.encode(), "sha256")
    rolls = [line[-3:] for line in data["moves"] if ": roll" in line]
    throws = [int.from_bytes(hmac.digest(seed, b"dice:%d" % count, "sha256")) % 36 for count in range(len(rolls))]
    assert rolls and rolls == [f"{throw // 6 + 1} {throw % 6 + 1}" for throw in throws]

import json

import pytest

import rules
from service.games.history.records import record_of
from service.moderation import clocks, rewind
from tests.service.moderation.club import Club, refused


@pytest.fixture
def club(world):
    return Club(world, "Alice", "Bob")


def pass_turns(club, count):
    for _ in range(count):
        clocks.force_timeout(club.moderator, club.game, rules.waiting(club.loaded.state)[0].seat, "Onwards.")
        for seat in club.seats:
            if club.player(seat).strikes:
                clocks.forgive_timeout(club.moderator, club.game, seat, "Never mind.")


def roll_until_free_to_trade(club):
    """By the game's own dice, so that its record verifies."""
    while True:
        club.play("red", "roll")
        if club.play("red", "offer 1 wood for 1 ore").refusal is None:
            return club.loaded.state.offers[-1].number
        rewind.rewind_game(club.moderator, club.game, club.start, "A seven.")


def finished_record(club):
    rewind.end_game(club.moderator, club.game, "The season is over.")
    return json.loads(json.dumps(record_of(club.loaded).to_json()))


def test_a_preview_says_whether_a_rewind_crosses_a_reveal_and_changes_nothing(club, world):
    start = club.loaded.game.head
    world.load_dice(club.game, 2)
    club.play("red", "roll")
    rolled = club.loaded.game.head
    club.play("red", "road C2.3")
    version = club.loaded.game.version
    assert not rewind.preview_rewind(club.moderator, club.game, rolled).crosses_reveal
    plan = rewind.preview_rewind(club.moderator, club.game, start)
    assert len(plan.taken_back) == 2 and "rolled" in plan.reveals[0]
    assert club.loaded.game.version == version
    refused("nothing_to_rewind", rewind.preview_rewind, club.moderator, club.game, club.loaded.game.last_seq)


def test_a_rewind_keeps_the_history_and_mails_a_new_commitment(club):
    start, seed = club.loaded.game.head, club.loaded.state.seed
    club.play("red", "roll")
    rewind.rewind_game(club.moderator, club.game, start, "A mistake.")
    assert club.loaded.state.seed != seed and not club.loaded.state.this_turn.dice
    assert "rolled" in club.log() and "that had been seen" in club.log()
    assert club.play("red", "undo").refusal.code == "nothing_to_undo"
    mailed = club.mail(club.blue)
    assert finished_record(club)["rewinds"][0]["commitment"] in mailed
    refused("game_over", rewind.rewind_game, club.moderator, club.game, start, "Too late.")


def test_a_mail_from_before_a_rewind_makes_no_move(club, world):
    old, start = world.new_mail(club.red)[-1], club.loaded.game.head
    club.play("red", "roll")
    rewind.rewind_game(club.moderator, club.game, start, "A mistake.")
    new = world.new_mail(club.red)[-1]
    assert world.reply(old, "roll")[-1].kind == "refusal"
    world.reply(new, "roll")
    assert club.loaded.state.this_turn.dice


def test_offer_numbers_go_on_counting_and_the_record_still_verifies(club):
    club.start = club.loaded.game.head
    first = roll_until_free_to_trade(club)
    offered = club.loaded.game.head
    club.play("blue", f"accept {first}")
    rewind.rewind_game(club.moderator, club.game, offered, "A slip.")
    assert club.play("blue", f"accept {first}").refusal
    rewind.rewind_game(club.moderator, club.game, club.start, "Another.")
    second = roll_until_free_to_trade(club)
    assert second == first + 1 and club.play("blue", f"accept {second}").refusal is None
    assert rules.verify(rules.read_record(finished_record(club)), club.loaded.game.commitment) == []


def test_a_record_with_rewinds_replays_to_the_end_and_fails_if_tampered_with(club):
    pass_turns(club, 2)
    early = club.loaded.game.head
    pass_turns(club, 2)
    late = club.loaded.game.head
    for seq in (late, early):
        pass_turns(club, 2)
        rewind.rewind_game(club.moderator, club.game, seq, "Again.")
    pass_turns(club, 14)
    data, state = finished_record(club), club.loaded.state
    record = rules.read_record(data)
    *_, last = steps = list(rules.replay(record))
    assert not any(step.refusal for step in steps)
    assert (last.state.winner, last.state.hands) == (state.winner, state.hands) and state.winner
    for kept in (club.loaded.game.commitment, *(each["commitment"] for each in data["rewinds"])):
        assert rules.verify(record, kept) == []

    first, second = data["rewinds"]
    for rewinds in ([], [first], [second, first], [first, second | {"secret": "ab" * 32}]):
        assert rules.verify(rules.read_record(data | {"rewinds": rewinds}))
    assert rules.verify(record, "0" * 64)


@pytest.mark.parametrize(
    "rewinds", [3, [3], [{}], [{"secret": "ab", "after": 9, "commitment": ""}], [{"secret": "x", "after": 0}]]
)
def test_unsound_rewinds_make_a_record_unreadable(rewinds):
    data = {"scenario": rules.shipped_scenarios()["classic"], "seats": ["red", "blue", "white"], "moves": []}
    with pytest.raises(rules.RecordError, match=r"rewind|secret"):
        rules.read_record(data | {"rewinds": rewinds})


def test_a_turn_that_timed_out_is_given_back_with_a_fresh_clock(club, world):
    world.wait(days=2)
    assert club.player("red").timeouts == 1
    rewind.give_turn_back(club.moderator, club.game, "red", "In hospital.")
    red = club.player("red")
    assert (club.loaded.state.turn, red.timeouts, red.strikes) == (1, 0, 0)
    assert (red.deadline - world.now).days == 2
    assert "roll" in world.new_mail(club.red)[-1].ready_made
    refused("no_timeout", rewind.give_turn_back, club.moderator, club.game, "red", "Once more.")

"""What a review says of a game."""

import random

import pytest
from sqlalchemy import delete

import rules
from rules.actions.dice import Produced
from rules.actions.gold import GoldTaken
from rules.bots.review.judging import LEAST_COST
from rules.engine.hosting import seats_to_answer
from service.base.database import db
from service.games.history.log import mainline
from service.games.history.steps import step_of
from service.games.review import decisions, queue, survey
from service.games.review.models import Review
from service.moderation import rewind
from tests.service.games.review.games import RACE, blue_wins, play, race, reviewed, thrown_away
from tests.service.moderation.club import Club


def test_a_win_that_was_passed_up_is_the_costliest_decision(world):
    game_id, seats = thrown_away(world)
    moment = reviewed(world, game_id, seats["red"]).moments[0]
    assert (moment.move, moment.turn, moment.played, moment.chance_better) == (2, 1, "end", 1)
    assert moment.better.startswith("city") and moment.chance_played < 1 - LEAST_COST
    assert step_of(world.load(game_id), "red", moment.move).events[0].type == "turn_ended"


def test_each_reader_gets_only_their_own_decisions_and_the_same_chances(world):
    game_id, seats = thrown_away(world)
    red, blue, spectator = (reviewed(world, game_id, user_id) for user_id in (*seats.values(), None))
    assert red.moments and blue.moments == spectator.moments == ()
    assert red.chances == blue.chances == spectator.chances
    assert [after.turn for after in red.chances] == [1, 2]
    assert red.chances[-1].seats == {"red": 0, "blue": 1}


def test_a_move_that_was_undone_is_neither_judged_nor_numbered(world):
    game_id, seats = race(world)
    for commands in ("road B2.3", "undo", "end"):
        play(world, game_id, seats["red"], commands)
    blue_wins(world, game_id, seats)
    findings = reviewed(world, game_id, seats["red"])
    assert findings.decisions_judged == 2 and findings.moments[0].move == 2


def test_a_mistake_that_a_moderator_took_back_is_gone(world):
    club = Club(world, "Alice", "Bob", source=RACE)
    world.load_dice(club.game, 2, 2)
    club.play("red", "roll")
    seq = club.loaded.game.head
    club.play("red", "end")
    rewind.rewind_game(club.moderator, club.game, seq, "A slip")
    club.play("red", "city B2.4")
    findings = reviewed(world, club.game, club.red)
    assert "end" not in [moment.played for moment in findings.moments]
    assert [(after.turn, after.move) for after in findings.chances] == [(1, step_of(club.loaded, None).last)]


def test_a_move_that_a_time_out_made_is_not_the_readers(world):
    game_id, seats = race(world, turn_seconds=3600)
    world.work()
    world.now = world.load(game_id).player_at("red").clock.deadline
    world.work()
    blue_wins(world, game_id, seats)
    findings = reviewed(world, game_id, seats["red"])
    assert findings.decisions_judged == 1 and "end" not in [moment.played for moment in findings.moments]


def test_a_substitute_is_not_blamed_for_the_first_holder(world):
    game_id, seats = race(world)
    play(world, game_id, seats["red"], "end")
    play(world, game_id, seats["red"], "leave")
    play(world, game_id, seats["blue"], "substitute eve@example.org for red")
    play(world, game_id, eve := world.user("Eve"), "join")
    blue_wins(world, game_id, seats)
    assert reviewed(world, game_id, eve).decisions_judged == 0
    assert reviewed(world, game_id, seats["red"]).moments[0].played == "end"


@pytest.mark.parametrize("card_counting", [True, False])
def test_a_decision_is_judged_with_no_more_than_its_player_saw(world, monkeypatch, card_counting):
    game_id, seats = world.rolled_game(card_counting=card_counting)
    play(world, game_id, seats["red"], "play knight; robber B1 white")
    play(world, game_id, seats["red"], "end")
    play(world, game_id, seats["blue"], "end")
    for user_id in seats.values():
        play(world, game_id, user_id, "leave")
    given = []
    monkeypatch.setattr(decisions, "mistake_in", lambda *seen: given.append(seen))
    reviewed(world, game_id, seats["blue"])
    [(played, view, events)] = given
    assert played.type == "end" and list(view.hands) == ["blue"] and view.active == "blue"
    steals = [event.transfers() for event in events if event.type == "stole"]
    assert steals == ([[("white", "red", None)]] if card_counting else [])


def test_a_closed_game_has_chances_and_no_winner(world):
    game_id, seats = world.rolled_game("Alice", "Bob")
    for user_id in seats.values():
        play(world, game_id, user_id, "leave")
    [last] = reviewed(world, game_id).chances
    assert sum(last.seats.values()) == pytest.approx(1, abs=0.001) and max(last.seats.values()) < 1


def test_a_longer_game_adds_up_and_is_the_same_however_it_is_sliced(world, monkeypatch):
    game_id, seats = world.game("Alice", "Bob", "Carol", scenario="new-shores")
    chance = random.Random(1)
    while (state := world.load(game_id).state).turn < 9 or state.debts:
        seat = seats_to_answer(state)[0]
        play(world, game_id, seats[seat], chance.choice(rules.legal_actions(state, seat)).command)
    for user_id in seats.values():
        play(world, game_id, user_id, "leave")
    whole = reviewed(world, game_id, seats["red"])

    assert [after.turn for after in whole.chances] == list(range(1, state.turn + 1))
    assert whole.chances[-1].move == len(mainline(world.load(game_id))) - 1
    paid = [logged.event for logged in world.log(game_id) if isinstance(logged.event, Produced | GoldTaken)]
    gains = [transfer for event in paid for transfer in event.transfers()]
    for seat, luck in whole.luck.items():
        assert luck.cards == sum(cards.total for _, taker, cards in gains if taker == seat)

    db.session.execute(delete(Review))
    db.session.commit()
    monkeypatch.setattr(queue, "SLICE_SECONDS", 0)
    monkeypatch.setattr(survey, "MOVES_AT_ONCE", 7)
    assert reviewed(world, game_id, seats["red"]) == whole

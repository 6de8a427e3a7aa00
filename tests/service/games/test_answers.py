"""What a player is told when they ask."""

import pytest

from rules import Cards
from service.games.explaining.answers import answers_to
from service.games.lobby.creation import NewGame, create_game
from service.games.reading.reading import RULE_SUBJECTS, Question, Topic

EVERY_QUESTION = [
    *(Question(topic, seat) for topic in Topic for seat in (None, "red", "blue")),
    *(Question(Topic.RULE, subject=subject) for subject in RULE_SUBJECTS),
]


def answer(loaded, player, question):
    return "\n".join(map(player.user.wording(loaded.names, player.seat).text, answers_to([question], loaded, player)))


def test_each_question_gets_its_answer(world):
    loaded = world.load(world.rolled_game()[0])
    for question, words in {
        Question(Topic.PRICES, subject="ship"): "A ship costs 1 wood, 1 wool.",
        Question(Topic.PRICES): "city for 2 grain, 3 ore",
        Question(Topic.HAND): "You hold 2 wood, 1 brick, 1 wool.\nYour development cards: a knight.",
        Question(Topic.SCORE): "The game is won with 10 points.",
        Question(Topic.POINTS, "white"): f"1 for {loaded.names['white']} (white)",
        Question(Topic.CARDS, "blue"): f"{loaded.names['blue']} holds 3 resource cards and 0 development cards.",
        Question(Topic.TURN): "It is your turn.",
        Question(Topic.DEADLINE): "You have until Thu 7 Jan, 12:00 (UTC).",
        Question(Topic.CARD, subject="plenty"): "any two cards from the bank",
        Question(Topic.RULE, subject="discard"): "more than 7 cards",
        Question(Topic.OPTIONS): "`play knight`",
        Question(Topic.OTHER): "You can ask us about",
    }.items():
        assert words in answer(loaded, loaded.player_at("red"), question), question


def test_no_answer_depends_on_what_another_seat_holds(world):
    game_id, _ = world.rolled_game()

    def answers(blue, white, card):
        state = world.load(game_id).state
        world.arrange(game_id, development={**state.development, "blue": (card,)})
        world.give(game_id, blue=blue, white=white)
        loaded = world.load(game_id)
        return [answer(loaded, loaded.player_at("red"), question) for question in EVERY_QUESTION]

    assert answers(Cards(ore=2), Cards(brick=2), "point") == answers(Cards(brick=2), Cards(ore=2), "monopoly")


@pytest.mark.parametrize("standing", ["joined", "invited"])
def test_every_question_is_answered_in_a_lobby(world, standing):
    loaded = create_game(world.user("Alice"), NewGame("new-shores", ["bob@example.org", "cy@example.org"]))
    player = next(player for player in loaded.players if player.standing == standing)
    for question in EVERY_QUESTION:
        text = answer(loaded, player, question)
        assert text.endswith(".") and "no such rule" not in text, question

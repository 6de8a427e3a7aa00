"""Uploads at the limits, played through the service by a person who answers mail and by bots."""

import pytest

from service.games.models import Status
from service.scenarios.checking import check_file
from service.scenarios.uploads import upload_scenario
from tests.rules.table import scenario_text

CELLS = ("wood5", "brick9", "wool4", "grain10", "ore3", "sea", "gold11")
LARGEST = "".join(" ".join(CELLS[(3 * row + column) % 7] for column in range(40)) + "\n" for row in range(26))
SMALL = "wood5 brick9 wool4 ore6\ngrain10 ore3 gold11 wool8\nwood2 grain12 brick5 sea\n"
WASTE = "desert desert desert\n" * 3
MOST_PIECES = dict.fromkeys(("roads", "ships", "settlements", "cities"), 200)

EXTREMES = {
    "largest": {"map": LARGEST, "pieces": MOST_PIECES, "setup_rounds": 10, "bank": 1000, "points": 600},
    "no producing land": {"map": WASTE},
    "empty bank": {"map": SMALL, "bank": 0},
    "1000 points": {"map": SMALL, "points": 1000, "deck": {"point": 1100}},
    "no pieces": {"map": SMALL, "pieces": dict.fromkeys(MOST_PIECES, 0), "points": 3},
    "won in set-up": {"map": SMALL, "points": 1},
    "one hex": {"map": "gold6", "setup_rounds": 1, "points": 4},
}


def game_of(world, keys):
    source = scenario_text({"setup_rounds": 2, "players": [2, 3]} | keys)
    upload = upload_scenario(world.user("Ann"), check_file(source).fit_scenario())
    game_id, _ = world.game("Ann", scenario=upload.slug, bots=["strong", "random"])
    return game_id, world.user("Ann")


def answer_mail(world, game_id, user_id, times):
    """Send back the first ready-made reply, and return the last mail."""
    mail = world.new_mail(user_id)[-1]
    for _ in range(times):
        if world.load(game_id).game.is_over:
            break
        mail = world.reply(mail, mail.ready_made[0])[-1]
        assert mail.kind != "refusal", mail.text
    return mail


@pytest.mark.slow
@pytest.mark.parametrize("name", EXTREMES)
def test_an_extreme_upload_is_played_past_its_set_up(world, name):
    keys = EXTREMES[name]
    game_id, ann = game_of(world, keys)
    answer_mail(world, game_id, ann, keys.get("setup_rounds", 2) + 6)
    state = world.load(game_id).state
    assert state.winner or state.turn > 3


def test_a_game_that_no_one_can_win_ends_at_turn_2000(world):
    game_id, ann = game_of(world, {"map": WASTE, "setup_rounds": 0})
    world.arrange(game_id, turn=1996)
    assert answer_mail(world, game_id, ann, 8).kind == "result"
    loaded = world.load(game_id)
    assert (loaded.game.status, loaded.state.turn, loaded.state.won_by) == (Status.FINISHED, 2000, "turn_limit")

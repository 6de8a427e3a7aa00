"""Each kind of scenario can be played to its end by mail, with time-outs along the way."""

import pytest

import rules
from service.games.history.records import record_of
from service.games.models import Status

ALICE = "alice@example.org"


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_RATE_LIMITS": "off"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "bots"),
    [
        ("fog-islands", 1),
        ("forgotten-tribe", 2),
        ("cloth-trade", 1),
        ("pirate-islands", 1),
        ("wonders", 1),
        ("greater-catan", 1),
        ("great-crossing", 1),
        ("six-islands", 4),
    ],
)
def test_a_player_who_sends_back_the_first_reply_or_oversleeps_finishes_the_game(world, slug, bots):
    game, _ = world.game("Alice", scenario=slug, bots=["strong"] * bots)
    asked = 0
    while (mails := world.new_mail(ALICE))[-1].kind != "result":
        assert "refusal" not in [mail.kind for mail in mails]
        prompt = [mail for mail in mails if mail.ready_made][-1]
        asked += 1
        if asked % 7 == 0:
            world.now = world.load(game).player_for(world.user("Alice")).clock.deadline
        else:
            world.deliver(prompt.answer(prompt.ready_made[0]))
    loaded = world.load(game)
    assert loaded.game.status == Status.FINISHED
    assert rules.verify(record_of(loaded)) == []

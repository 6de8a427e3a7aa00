"""Two games that differ only in white's hidden hand must look the same to everyone else."""

import re

import pytest

import rules
from rules import Cards
from service.games.history.log import events_after

SCRIPT = [
    ("red", "offer 1 wood for 1 brick"),
    ("red", "offer 1 wool for 1 brick to white; end"),
    ("blue", "decline 1"),
    ("clock", 13),
    ("blue", "offer 1 ore for 1 brick"),
    ("clock", 60),
    ("clock", 60),
]


def all_that_others_see(world, hand, orders):
    game, seats = world.rolled_game(entropy="the same")
    for user in seats.values():
        world.new_mail(user)
    # The bank is public, so the twins' banks must agree: only the kind of white's cards differs.
    world.arrange(game, hands={**world.load(game).state.hands, "white": hand})
    world.play(game, seats["white"], orders)
    began, names, seen = world.now, world.load(game).names, []

    def plain(text):
        for seat, name in names.items():
            text = text.replace(f"{name}'s game", "the game").replace(name, seat)
        text = re.sub(r" no\. \d", "", text)  # the twin may have the same host
        return re.sub(r"(?m)^.*(Fair dice|commitment|From \w+ \().*\n|(?<=games/)\w+", "", text)

    for seat, step in SCRIPT:
        if seat == "clock":
            world.wait(hours=step)
        else:
            assert world.play(game, seats[seat], step).refusal is None
        for other in ("red", "blue"):
            mails = [
                (mail.kind, plain(mail.subject).lower(), plain(mail.text).lower())
                for mail in world.new_mail(seats[other])
            ]
            loaded = world.load(game)
            view = loaded.view(loaded.player_at(other))
            events = [
                (logged.seq, logged.event.to_json())
                for logged in events_after(loaded, loaded.player_at(other), 4).items
            ]
            clocks = [player.clock.deadline for player in loaded.players]
            seen.append(
                (mails, events, loaded.game.version, rules.waiting(view), clocks, rules.position(view), view.legal)
            )
    world.play(game, seats["red"], "resign")
    world.play(game, seats["blue"], "resign")
    world.work()
    world.now = began
    return seen


@pytest.mark.parametrize("orders", ["orders", "auto roll on; auto discard on; auto gold on"])
def test_no_mail_event_version_or_wait_depends_on_a_hidden_hand(world, orders):
    can_pay = all_that_others_see(world, Cards(brick=2), orders)
    cannot_pay = all_that_others_see(world, Cards(wool=2), orders)
    assert can_pay == cannot_pay
    assert any(mails for mails, *_ in can_pay)


def test_the_comparison_notices_a_seat_whose_own_order_tells(world):
    orders = "post 1 brick for 1 wood"
    with pytest.raises(AssertionError):
        assert all_that_others_see(world, Cards(brick=2), orders) == all_that_others_see(world, Cards(wool=2), orders)

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from service.base.database import db
from service.base.errors import TooMany
from service.games.access import member_of
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Game


def invite(inviter, *names):
    addresses = [f"{name}@example.org" for name in names]
    return create_game(inviter, NewGame("classic", addresses, bots=["random"] * (3 - len(names)))).game.id


def test_one_person_invites_thirty_strangers_a_day_and_a_refusal_makes_no_game(world):
    alice = world.user("Alice")
    for number in range(10):
        invite(alice, f"a{number}", f"b{number}", f"c{number}")
    world.now += timedelta(hours=1)
    with pytest.raises(TooMany) as refusal:
        invite(alice, "dave")
    assert refusal.value.details == {"retry_after": 23 * 3600}
    assert db.session.scalar(select(func.count(Game.id))) == 10
    world.now += timedelta(hours=23)
    invite(alice, "dave")


def test_strangers_share_one_allowance_for_an_inbox_which_binds_neither_friends_nor_the_operator(world, app):
    world.game("Alice", "Bob")
    for number in range(9):
        invite(world.user(f"Stranger{number}"), f"bob+{number}")
    with pytest.raises(TooMany):
        invite(world.user("Eve"), "bob")
    invite(world.user("Alice"), "bob")
    invite(None, "bob")
    app.extensions["seapost"].settings = replace(app.extensions["seapost"].settings, rate_limits=False)
    invite(world.user("Eve"), "bob")


def test_a_guest_who_declined_loses_sight_of_the_game_when_it_starts(world):
    alice, bob, carol, eve = map(world.user, ("Alice", "Bob", "Carol", "Eve"))
    game = invite(alice, "bob", "carol")
    world.play(game, bob, "no")
    assert member_of(world.load(game).game, bob)
    world.play(game, carol, "join")
    assert [who for who in (alice, bob, carol, eve) if member_of(world.load(game).game, who)] == [alice, carol]

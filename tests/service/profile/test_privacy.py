import json

import pytest
from sqlalchemy import select

from service.accounts.models import User
from service.accounts.second_addresses import confirm_address, note_address
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Player
from service.moderation.lists.suppressions import list_suppressions
from service.moderation.mail import lift_suppression
from service.profile.deletion import delete_account
from service.profile.export import export_text
from service.profile.preferences import rename, set_mail_stopped
from tests.service.profile.test_deletion import tables_that_hold
from tests.service.web.admin.club import bounce


def invite_zelda(world):
    create_game(world.user("Host"), NewGame("classic", ["zelda@example.org"], ["random"]))
    return [mail.kind for mail in world.new_mail("zelda@example.org")]


def forget_former_names():
    """As in a game that was stored before they were kept."""
    for player in db.session.scalars(select(Player)):
        player.former_names = []
    db.session.commit()


@pytest.mark.parametrize("cause", ["asked", "bounced"])
def test_a_mail_stop_outlives_the_account_without_its_address(world, cause):
    world.game("Bob", "Zelda")
    zelda = world.user("Zelda")
    set_mail_stopped(zelda, True) if cause == "asked" else bounce(world, zelda, "550 No zelda@example.org here")
    delete_account(zelda, "zelda@example.org")
    assert tables_that_hold("zelda@") == []
    assert invite_zelda(world) == []


@pytest.mark.parametrize("by", ["its owner", "a moderator"])
def test_the_stop_of_a_deleted_account_can_be_lifted(world, by):
    ada, zelda = world.user("Ada", admin=True), world.user("Zelda")
    set_mail_stopped(zelda, True)
    delete_account(zelda, "zelda@example.org")
    assert list_suppressions(ada).items == []
    [stop] = list_suppressions(ada, search="zelda@example.org").items
    if by == "a moderator":
        lift_suppression(ada, stop.address, "She asked.")
    else:
        assert list_suppressions(ada, user_id=world.user("Zelda")).items[0].address == "zelda@example.org"
        set_mail_stopped(world.user("Zelda"), False)
    assert invite_zelda(world) == ["invite"]


def test_an_address_that_was_not_stopped_can_be_invited_after_deletion(world):
    delete_account(world.user("Zelda"), "zelda@example.org")
    assert invite_zelda(world) == ["invite"]


@pytest.mark.parametrize("is_an_old_game", [False, True])
def test_deletion_leaves_the_former_name_of_another_player(world, is_an_old_game):
    game_id, _ = world.game("Bob", "Zelda", "Carol")
    bob, zelda, carol = map(world.user, ("Bob", "Zelda", "Carol"))
    world.play(game_id, bob, "say Hello")
    for user_id, name in ((bob, "Robert"), (carol, "Caroline")):
        rename(user_id, name)
    if is_an_old_game:
        forget_former_names()
    delete_account(zelda, "zelda@example.org")
    log = world.log(game_id)
    assert world.load(game_id).game.title == "Bob's game"
    assert [each.event.name for each in log if each.event.type == "said"] == ["Bob"]
    assert [each.event.name for each in log if each.event.type == "joined"] == ["Bob", "Former player", "Carol"]


@pytest.mark.parametrize("is_an_old_game", [False, True])
def test_deletion_erases_ones_own_former_name(world, is_an_old_game):
    world.game("Zelda", "Bob")
    zelda = world.user("Zelda")
    rename(zelda, "Queen")
    if is_an_old_game:
        forget_former_names()
    delete_account(zelda, "zelda@example.org")
    assert tables_that_hold("zelda") == []


def test_the_export_has_mail_from_a_second_address_but_not_from_one_that_is_only_claimed(world):
    alice = db.session.get(User, world.user("Alice"))
    for address in ("work@example.org", "claimed@example.org"):
        note_address(alice, address)
    confirm_address(alice, "work@example.org")
    db.session.commit()
    for address in ("alice@example.org", "work@example.org", "claimed@example.org"):
        world.write(address, "games")
    senders = [mail.get("sender") for mail in json.loads("".join(export_text(alice.id)))["mail_from_you"]]
    assert senders == ["alice@example.org", "work@example.org"]

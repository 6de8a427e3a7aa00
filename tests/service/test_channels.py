"""Each policy has one place, so mail, the API and the site all answer alike."""

from datetime import timedelta

import pytest
from sqlalchemy import select

import rules
from rules import Cards
from service.accounts.models import User
from service.base.database import db
from service.games.history.records import record_of
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Game, Membership, Player, Status
from tests.channels import CHANNELS, ByApi, ByMail, ByWeb
from tests.service.api.client import Client, Seat, problem
from tests.world import COVE

ON_PAGES = pytest.mark.parametrize("channel", [ByApi, ByWeb], indirect=True)


@pytest.fixture(params=CHANNELS, ids=lambda kind: kind.__name__)
def channel(request, world):
    return request.param(world)


def lobby(world, **options):
    return create_game(world.user("Alice"), NewGame("cove", source=COVE, **options)).game.id


@ON_PAGES
def test_a_spectator_reads_the_moves_but_not_the_talk(world, channel):
    game, seats = world.rolled_game(allows_spectators=True)
    world.play(game, seats["red"], "say between ourselves")
    seen = channel.log(game, world.user("Eve"))
    assert "rolled" in seen and "between ourselves" not in seen
    assert "between ourselves" in channel.log(game, seats["blue"])


@ON_PAGES
def test_whoever_looks_at_an_open_seat_reads_no_talk(world, channel):
    game = lobby(world, open_seats=1)
    world.play(game, world.user("Alice"), "say between ourselves")
    seen = channel.log(game, world.user("Eve"))
    assert "Alice joined" in seen and "between ourselves" not in seen


def test_the_record_is_for_the_players_alone(world):
    game, seats = world.game("Alice", "Bob", allows_spectators=True)
    world.play(game, seats["blue"], "resign")
    for user, status in ((seats["red"], 200), (world.user("Eve"), 403)):
        assert Client(world.app, world.token(user)).get(f"games/{game}/record").status_code == status
        assert world.browser(user).get(f"/games/{game}/record").status_code == status


@pytest.mark.parametrize("commands", ["end", "board; end", "road B2.7; say hi\nend", "undo; end"])
def test_a_preview_does_not_depend_on_the_next_seats_point_cards(world, commands):
    def preview(hidden):
        game, seats = world.rolled_game()
        world.play(game, seats["red"], "ship B2.3")
        state = world.load(game).state
        development = {**state.development, "blue": (hidden,) * 9}
        world.arrange(game, development=development)
        result = world.play(game, seats["red"], commands, preview=True)
        assert result.refusal is None
        return [each.action for each in result.applied], [*result.untried], result.previewed.active

    assert preview("point") == preview("knight")
    assert preview("point")[1:] == ([], "blue")


def test_an_invitation_that_was_sent_elsewhere_gives_no_seat(world, channel):
    game = lobby(world, invite=["wrong@example.org"])
    wrong = world.user("Wrong")
    world.play(game, world.user("Alice"), "readdress wrong@example.org to bob@example.org")
    channel.send(game, wrong, "join")
    assert [player.name for player in world.load(game).players] == ["Alice", "Bob"]
    problem(Seat(world.app, world.token(wrong), game).post(f"games/{game}/join"), 404, "no_such_game")
    channel.send(game, world.user("Bob"), "join")
    assert world.load(game).game.status == Status.PLAYING


@pytest.mark.parametrize("trade", ["offer 1 ore for 1 wool", "post 1 ore for 1 wool"])
def test_an_offer_or_post_lapses_when_its_maker_leaves(world, channel, trade):
    game, seats = world.rolled_game()
    world.play(game, seats["blue"], trade)
    assert [offer.maker for offer in world.load(game).state.offers] == ["blue"]
    channel.send(game, seats["blue"], "leave")
    channel.send(game, seats["red"], "accept 1")
    loaded = world.load(game)
    assert loaded.state.offers == () and loaded.state.hands["blue"] == Cards(grain=1, ore=2)
    assert loaded.player_at("blue").book.orders == ()


def test_a_game_in_which_an_offer_lapsed_amid_a_debt_still_verifies(world):
    game, seats = world.game("Alice", "Bob", "Carol")
    world.play(game, seats["red"], "roll")
    while (loaded := world.load(game)).state.debts:  # the dice are the game's own, or it would not verify
        player = loaded.player_at(rules.waiting(loaded.state)[0].seat)
        world.play(game, player.user_id, loaded.view(player).legal[:1])
    assert not world.play(game, seats["red"], "offer 1 wood for 5 ore; play knight").refusal
    world.play(game, seats["red"], "leave")
    assert world.load(game).state.offers == ()
    world.work()
    for seat in ("blue", "white"):
        world.play(game, seats[seat], "resign")
    assert rules.verify(record_of(world.load(game))) == []


def test_when_the_host_resigns_someone_who_plays_can_add_time(world, channel):
    game, _ = world.game("Alice", "Bob", "Carol")
    channel.send(game, world.user("Alice"), "resign")
    loaded = world.load(game)
    awaited = next(player for player in loaded.people if player.deadline)
    seat, deadline = awaited.seat, awaited.deadline
    assert loaded.host.name != "Alice"
    channel.send(game, loaded.host.user_id, "add 1 day")
    assert world.load(game).player_at(seat).deadline == deadline + timedelta(days=1)


def test_the_log_credits_a_seats_earlier_holder_with_their_own_moves(world, channel):
    game, seats = world.rolled_game()
    former = world.load(game).player_at("red").name
    world.play(game, seats["red"], "road B2.7")
    world.wait(days=3)
    world.play(game, seats["red"], "leave")
    world.play(game, world.load(game).host.user_id, "substitute eve@example.org for red")
    eve = world.user("Eve")
    told = channel.send(game, eve, "join") + channel.log(game, eve)
    assert f"{former} built a road" in told and f"{former} ran out of time" in told
    for untrue in ("You built", "Eve built", "You ran out", "Eve ran out", "when your time ran out"):
        assert untrue not in told


def test_the_last_working_administrator_cannot_delete_their_account(world):
    admin, banned = world.user("Ada", admin=True), world.user("Ben", admin=True)
    db.session.get_one(User, banned).banned_at = world.now
    db.session.commit()
    by_api = Client(world.app, world.token(admin)).request("DELETE", "me", json={"confirm": "ada@example.org"})
    problem(by_api, 409, "last_admin")
    assert world.browser(admin).submit("/settings/delete", confirmation="ada@example.org").status_code == 409
    assert world.address(admin) == "ada@example.org"


@pytest.fixture
def buried(world):
    """Alice's running game, behind 200 newer ones that are over."""
    game, _ = world.game("Alice", "Bob", title="The old one")
    row = db.session.execute(select(Game.__table__).filter_by(id=game)).mappings().one()
    over = [{**row, "id": f"over{number}", "status": Status.ABANDONED, "due_at": None} for number in range(200)]
    alice = world.load(game).host.user_id
    db.session.execute(Game.__table__.insert(), over)
    db.session.add_all(
        Player(game_id=each["id"], user_id=alice, name="Alice", standing=Membership.JOINED) for each in over
    )
    db.session.commit()
    world.new_mail(alice)
    return game


def test_an_old_running_game_is_listed_renamed_and_sent_fresh_mail(world, channel, buried):
    alice = world.user("Alice")
    assert "The old one: " in channel.send(buried, alice, "games")
    channel.send(buried, alice, "name Alicia")
    assert world.load(buried).player_for(alice).name == "Alicia"
    answer = channel.send(buried, alice, "revoke")
    assert "You hold" in answer + "".join(mail.text for mail in world.new_mail(alice))


def test_an_old_running_game_is_resent_and_gets_days_away(world, buried):
    alice = world.user("Alice")
    assert [mail.message["X-Seapost-Game"] for mail in world.write("alice@example.org", "resend")] == [buried]
    away = Client(world.app, world.token(alice)).request("PUT", "me/away", json={"until": "2027-01-08"}).json
    assert away["games"] == [{"game": buried, "refusal": None}]
    world.browser(alice).submit("/settings/back")
    assert world.load(buried).player_for(alice).away_until is None


@pytest.mark.parametrize("rate_limits", [True, False])
def test_what_is_sent_twice_runs_once(world, channel, configure, rate_limits):
    configure(rate_limits=rate_limits)
    game, seats = world.rolled_game()
    channel.send(game, seats["blue"], "say only once")
    channel.send(game, seats["blue"], "say only once", again=True)
    assert sum("only once" in logged.text for logged in world.log(game)) == 1
    channel.send(game, seats["blue"], "say only once")
    assert sum("only once" in logged.text for logged in world.log(game)) == 2


@pytest.mark.parametrize("channel", [ByMail, ByWeb], indirect=True)
def test_what_was_wholly_refused_may_be_sent_again(world, channel):
    game, seats = world.rolled_game()
    assert "short of" in channel.send(game, seats["red"], "city B2.4")
    world.give(game, red=Cards(grain=2, ore=3))
    channel.send(game, seats["red"], "city B2.4", again=True)
    assert world.load(game).state.cities["red"] == {"B2.4"}

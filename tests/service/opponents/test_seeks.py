from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, update

from service.accounts.blocks import block, unblock
from service.accounts.bot_accounts import add_bot
from service.accounts.models import User
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Game
from service.opponents.backlogs import backlogs
from service.opponents.seeks import grouping, matching, seeking
from service.opponents.seeks.models import Seek
from service.opponents.seeks.seeking import NewSeek, make_seek, seeks_of
from service.profile.deletion import delete_account
from tests.service.api.client import problem

WANTED = {"scenario": "new-shores", "players": 3, "turn_seconds": 172800, "rated": True}


def test_fitting_seeks_start_a_game_with_no_further_step(town):
    ann, bob, cy = map(town.client, ("Ann", "Bob", "Cy"))
    made = [client.post("seeks", WANTED) for client in (ann, bob)]
    assert [answer.status_code for answer in made] == [201, 201]
    assert ann.get("seeks").json["items"] == [made[0].json] and made[0].json.items() >= WANTED.items()
    assert cy.post("seeks", WANTED).status_code == 201

    [game] = ann.get("games").json["items"]
    assert (game["status"], game["rated"], game["scenario"]) == ("playing", True, "new-shores")
    assert sorted(player["name"] for player in game["players"]) == ["Ann", "Bob", "Cy"]
    assert [client.get("seeks").json["items"] for client in (ann, bob, cy)] == [[], [], []]
    assert all(town.mail(name) for name in ("Ann", "Bob", "Cy"))


@pytest.mark.parametrize(
    "other", [{"scenario": "oceans"}, {"players": 3}, {"turn_seconds": 3600}, {"rated": False}], ids=str
)
def test_seeks_with_other_terms_do_not_fit(town, other):
    terms = {"scenario": "classic", "players": 2}
    town.seek("Ann", **terms)
    town.seek("Bob", **terms | other)
    assert town.games_of("Ann") == []


def test_a_seek_for_any_map_sits_with_those_who_agree_among_themselves(town):
    town.seek("Ann", scenario="oceans")
    town.seek("Bob", "Cy", scenario="classic")
    town.seek("Di", pace="brisk")
    [loaded] = town.games_of("Di")
    assert (loaded.game.scenario_slug, town.company_of("Di")) == ("classic", [["Bob", "Cy", "Di"]])
    assert [player.name for player in loaded.players if player.book.orders] == ["Di"]


def test_any_map_for_five_is_a_large_one(town):
    town.seek("Ann", "Bob", "Cy", "Di", "Ed", players=5)
    assert town.games_of("Ed")[0].game.scenario_slug == "new-shores-large"


def test_nobody_meets_themselves_or_a_bot_account(town):
    town.seek("Ann", "Ann", players=2)
    make_seek(add_bot("robot@example.org", "Robot").id, NewSeek(players=2))
    assert town.games_of("Ann") == []


def test_the_nearest_rating_is_seated_first(town, world):
    town.result("Ann", "Bob")
    town.result("Cy", "Di")
    block(world.user("Ann"), world.user("Bob"))
    town.seek("Bob", "Ann", players=2)
    town.seek("Cy", players=2)
    assert town.company_of("Cy") == [["Ann", "Cy"]]


def test_a_block_keeps_two_apart_and_holds_up_nobody_else(town, world):
    block(world.user("Bob"), world.user("Ann"))
    block(world.user("Ann"), world.user("Cy"))
    town.seek("Ann", "Bob", "Cy")
    assert town.games_of("Cy") == []
    town.seek("Di")
    assert town.company_of("Di") == [["Bob", "Cy", "Di"]]


def test_seeks_that_come_to_fit_are_seated_at_a_later_look(town, world):
    block(world.user("Bob"), world.user("Ann"))
    town.seek("Ann", "Bob", players=2)
    unblock(world.user("Bob"), world.user("Ann"))
    world.wait(minutes=15)
    assert town.company_of("Ann") == [["Ann", "Bob"]]


@pytest.mark.parametrize("leaves_before_seeking", [True, False])
def test_a_least_reliability_holds_as_it_stands_when_the_game_starts(town, leaves_before_seeking):
    game = town.game("Bob", "Zed")
    steps = [lambda: town.play(game, "Bob", "leave"), lambda: town.seek("Bob", players=2)]
    for step in steps if leaves_before_seeking else reversed(steps):
        step()
    town.seek("Ann", players=2, least_reliability=0.8)
    town.world.work()
    assert town.games_of("Ann") == []


def test_whoever_has_stopped_their_mail_or_gone_is_not_seated(town, world):
    town.seek("Ann", players=2)
    world.reply(world.write("ann@example.org", "stop")[0], "yes")
    town.seek("Bob", players=2)
    delete_account(world.user("Bob"), "bob@example.org")
    town.seek("Cy", players=2)
    assert town.games_of("Cy") == []


def test_bots_fill_the_table_after_some_days_but_a_rated_game_needs_two_people(town, world):
    town.seek("Ann", rated=False, bots_after_days=2)
    town.seek("Bob", bots_after_days=2)
    world.wait(days=1)
    assert town.games_of("Ann") == []
    town.seek("Cy", bots_after_days=2)
    world.wait(days=1)
    assert town.company_of("Ann") == [["Albatross bot", "Ann", "Cormorant bot"]] and town.games_of("Bob") == []
    world.wait(days=1)
    assert town.company_of("Bob") == [["Albatross bot", "Bob", "Cy"]] and town.games_of("Bob")[0].game.rated


def test_a_seek_lapses_after_14_days_with_notice(town, world):
    town.seek("Ann")
    world.wait(days=13, hours=23)
    assert town.mail("Ann") == [] and seeks_of(world.user("Ann"))
    world.wait(hours=1)
    [notice] = town.mail("Ann")
    assert "lapsed" in notice.text and seeks_of(world.user("Ann")) == []
    world.reply(notice, "b")
    [again] = seeks_of(world.user("Ann"))
    assert not again.rated and again.bots_at


def test_only_its_seeker_withdraws_a_seek(town):
    path = f"seeks/{town.seek('Ann').id}"
    problem(town.client("Bob").request("DELETE", path), 404, "no_such_seek")
    assert town.client("Ann").request("DELETE", path).status_code == 204
    for gone in (path, f"seeks/{10**30}"):
        problem(town.client("Ann").request("DELETE", gone), 404, "no_such_seek")


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"scenario": "classic", "players": 5}, "wrong_seat_count"),
        ({"players": 1}, "wrong_seat_count"),
        ({"players": 0}, "wrong_seat_count"),
        ({"players": 7}, "wrong_seat_count"),
        ({"scenario": "clasic"}, "unknown_scenario"),
        ({"scenario": ""}, "unknown_scenario"),
        ({"turn_seconds": -1}, "bad_turn_limit"),
        ({"least_reliability": 80}, "bad_reliability"),
        ({"bots_after_days": 14}, "bad_seek"),
        ({"player": 3}, "invalid_request"),
    ],
    ids=str,
)
def test_a_seek_that_can_never_be_filled_is_refused(town, terms, code):
    problem(town.client("Ann").post("seeks", terms), 422, code)


def test_seeks_are_limited(town, world):
    ann = town.client("Ann")
    for _ in range(seeking.MAX_SEEKS):
        last = ann.post("seeks", {}).json["id"]
    problem(ann.post("seeks", {}), 409, "too_many_seeks")
    for _ in range(seeking.NEW_SEEKS.most - seeking.MAX_SEEKS):
        ann.request("DELETE", f"seeks/{last}")
        last = ann.post("seeks", {}).json["id"]
    ann.request("DELETE", f"seeks/{last}")
    problem(ann.post("seeks", {}), 429, "too_many_new_seeks")


def test_several_workers_seat_each_seek_once(app, town, world):
    names = [f"Player{number}" for number in range(12)]
    for number, name in enumerate(names):
        town.seek(name, turn_seconds=86400 + number)
    db.session.execute(update(Seek).values(turn_seconds=86400, due_at=world.now))
    db.session.commit()

    def work(_):
        with app.app_context():
            while matching.match_seeks():
                pass

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    db.session.rollback()
    assert [len(town.games_of(name)) for name in names] == [1] * 12
    assert db.session.scalar(select(func.count()).select_from(Game)) == 4


def test_a_seek_that_fails_is_set_back_and_shown_and_holds_up_no_other(town, world, monkeypatch):
    offer = matching.offer_a_seat
    monkeypatch.setattr(matching, "offer_a_seat", lambda seek: 1 / 0 if seek.players == 4 else offer(seek))
    town.seek("Ann", players=4)
    town.seek("Bob", "Cy", players=2)
    assert town.games_of("Bob")
    assert [backlog.stuck_count for backlog in backlogs() if backlog.queue == "seeks"] == [1]


def test_an_open_table_is_offered_once_and_yes_takes_the_seat(town, world):
    create_game(world.user("Ann"), NewGame("classic", bots=["easy"], open_seats=1))
    town.seek("Bob", rated=False)
    town.seek("Cy", rated=False, players=4)
    world.wait(hours=1)
    [offer] = town.mail("Bob")
    assert town.mail("Cy") == [] and "ann@" not in offer.text
    world.reply(offer, "Yes please")
    assert town.company_of("Bob") == [["Albatross bot", "Ann", "Bob"]] and seeks_of(world.user("Bob")) == []


def test_a_seat_that_was_left_is_offered_and_the_first_to_answer_gets_it(town, world):
    town.seek("Ann", "Bob", "Cy")
    game_id = town.games_of("Ann")[0].game.id
    town.play(game_id, "Bob", "leave")
    town.seek("Di", "Ed")
    [offer], [late_offer] = town.mail("Di"), town.mail("Ed")
    assert any("The board in words" in mail.text for mail in world.reply(offer, "a"))
    assert town.company_of("Di") == [["Ann", "Cy", "Di"]]
    assert "no longer on offer" in world.reply(late_offer, "a")[0].text
    assert [seek.offers for seek in seeks_of(world.user("Ed"))] == [[]]


def test_an_offer_is_taken_through_the_api_by_its_seeker_alone(town, world):
    game_id = create_game(world.user("Ann"), NewGame("classic", open_seats=2, rated=True)).game.id
    town.seek("Bob")
    bob = town.client("Bob")
    [offer] = bob.get("seeks").json["items"][0]["offers"]
    problem(town.client("Cy").post(f"seeks/offers/{offer['id']}/take"), 409, "no_open_seat")
    assert bob.post(f"seeks/offers/{offer['id']}/take").json["id"] == game_id


def test_a_seat_in_a_game_among_friends_is_offered_to_nobody(town):
    town.play(town.game("Ann", "Bob", "Cy"), "Bob", "leave")
    town.seek("Di")
    assert town.mail("Di") == []


def test_strangers_never_see_an_address_even_in_a_rematch(town, world):
    town.seek("Ann", "Bob", players=2)
    game_id = town.games_of("Ann")[0].game.id
    town.play(game_id, "Bob", "resign")
    town.play(game_id, "Ann", "rematch")
    bob = town.client("Bob")
    seen = [text for mail in town.mail("Bob") for text in (mail.text, mail.html)]
    seen += [bob.get(path).text for path in ("games", f"games/{game_id}/events", "ratings", "me/export")]
    assert any("saved you a seat" in text for text in seen) and not any("ann@" in text for text in seen)


def test_the_seeks_of_banned_people_crowd_nobody_out(town, world, monkeypatch):
    monkeypatch.setattr(grouping, "NEIGHBOURS", 2)
    town.seek("Zed", "Zed", players=2)
    db.session.execute(update(User).filter_by(name="Zed").values(banned_at=world.now))
    db.session.commit()
    town.seek("Ann", "Bob", players=2)
    assert town.company_of("Ann") == [["Ann", "Bob"]]

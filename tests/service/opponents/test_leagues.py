import pytest

import rules
from service.games.history.records import record_of
from service.moderation.results import void_result
from service.moderation.rewind import cancel_game, end_game
from service.moderation.sanctions import suspend
from service.opponents.leagues import creation, games
from service.opponents.leagues.access import open_league
from service.opponents.leagues.standings import tables_of
from service.profile.deletion import delete_account
from tests.service.api.client import problem

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def wanted(names=NAMES, **terms):
    invite = [f"{name.lower()}@example.org" for name in names[1:]]
    return {"name": "Cup", "scenario": "classic", "invite": invite, "table_size": 4, "games_each": 3, **terms}


def make(town, names=NAMES, *, joining=None, **terms):
    """Returns its path."""
    answer = town.client("Ann").post("leagues", wanted(names, **terms))
    assert answer.status_code == 201, answer.text
    for name in names[1:] if joining is None else joining:
        assert town.client(name).post(f"{answer.location}/join").status_code == 200
    return answer.location


def seen(town, path):
    town.world.work()
    return town.client("Ann").get(path).json


def finish(town, game_id):
    """The first in the alphabet wins."""
    for name in sorted(player.name for player in town.world.load(game_id).people)[1:]:
        town.play(game_id, name, "resign")


def test_a_league_runs_from_invitations_to_final_standings_and_on_to_a_next_season(town, world):
    path = make(town)
    league = seen(town, path)
    assert (league["status"], len(league["games"])) == ("playing", 4)
    assert [len(town.games_of(name)) for name in NAMES] == [3] * 5
    assert town.client("Ann").post(f"{path}/start").json["games"] == league["games"]
    problem(town.client("Ann").post(f"{path}/next-season"), 409, "league_not_over")

    finish(town, league["games"][0])
    assert all("3 games are still being played" in town.mail(name)[-1].text for name in NAMES)
    for game_id in league["games"][1:]:
        finish(town, game_id)
    league = seen(town, path)
    assert league["status"] == "finished" and town.record("Ann")["rating"] is None
    assert [(each["name"], each["played"], each["wins"]) for each in league["standings"]][:3] == [
        ("Ann", 3, 3),
        ("Bob", 3, 1),
        ("Cy", 3, 0),
    ]
    assert town.mail("Bob")[-1].ready_made == []
    world.reply(town.mail("Ann")[-1], "a")
    following = seen(town, f"leagues/{seen(town, path)['next_season']}")
    assert (following["season"], following["missing"]) == (2, list(NAMES[1:]))
    assert "Cup, season 2" in town.mail("Ed")[-1].subject
    assert town.client("Ann").post(f"{path}/next-season").json["id"] == following["id"]


def test_the_seats_are_the_schedules_and_the_record_still_verifies(town, world):
    league, _ = open_league(seen(town, make(town))["id"], world.user("Ann"))
    for table in tables_of(league):
        assert [player.user_id for player in world.load(table.game_id).players] == table.people
        assert world.play(table.game_id, table.people[0], "add 1 day").refusal.code == "contested_game"
        finish(town, table.game_id)
        assert rules.verify(record_of(world.load(table.game_id))) == []


def test_equal_wins_go_by_share_of_points(town, world):
    path = make(town, NAMES[:3], table_size=3, games_each=2)
    for game_id, winner, points in zip(seen(town, path)["games"], ("Ann", "Bob"), (1, 3), strict=True):
        loaded = world.load(game_id)
        cards = {player.seat: ("point",) * (points if player.name == winner else 0) for player in loaded.players}
        sites = iter(sorted(loaded.state.board.land_corners))
        corners = {seat: frozenset([next(sites)]) for seat in cards}
        world.arrange(game_id, development=cards, settlements=corners)
        end_game(world.user("Mod", admin=True), game_id, "Time.")
    standings = [(each["name"], each["wins"], each["points"]) for each in seen(town, path)["standings"]]
    assert standings == [("Bob", 1, 5), ("Ann", 1, 3), ("Cy", 0, 2)]


def test_a_cancelled_a_voided_or_a_left_game_wins_nothing_and_the_league_still_ends(town, world):
    moderator, path = world.user("Mod", admin=True), make(town, NAMES[:3], table_size=3, rated=True)
    cancelled, voided, left = seen(town, path)["games"]
    cancel_game(moderator, cancelled, "It broke.")
    finish(town, voided)
    void_result(moderator, voided, "It was arranged.")
    for name, commands in (("Ann", "leave"), ("Bob", "resign"), ("Cy", "resign")):
        town.play(left, name, commands)
    league = seen(town, path)
    assert league["status"] == "finished" and [each["wins"] for each in league["standings"]] == [0, 0, 0]


def test_deleting_an_account_leaves_the_others_standings_whole(town, world):
    path = make(town)
    game_ids = seen(town, path)["games"]
    for game_id in game_ids[:3]:
        finish(town, game_id)
    before = seen(town, path)["standings"]
    assert town.client("Bob").get("me/export").json["leagues"][0]["you"]["name"] == "Bob"
    delete_account(world.user("Bob"), "bob@example.org")
    after = seen(town, path)["standings"]
    assert after == [each | {"name": "Former player"} if each["name"] == "Bob" else each for each in before]
    end_game(world.user("Mod", admin=True), game_ids[3], "Time.")
    assert seen(town, path)["status"] == "finished"


def test_a_bot_fills_a_table_that_is_too_small_for_the_map(town):
    make(town, NAMES[:3], scenario="classic-large", table_size=5, games_each=1)
    assert town.company_of("Ann") == [["Albatross bot", "Ann", "Bob", "Cormorant bot", "Cy"]]


def test_the_worker_starts_the_games_that_the_request_did_not(town, monkeypatch):
    monkeypatch.setattr(games, "STARTED_BEFORE_ANSWERING", 1)
    path = make(town)
    assert len(town.client("Ann").get(path).json["games"]) == 1
    assert len(seen(town, path)["games"]) == 4


def test_only_its_members_see_a_league_and_only_its_maker_starts_it(town):
    path = make(town, joining=["Bob"])
    for hidden in (path, f"/api/v1/leagues/{10**30}"):
        problem(town.client("Zed").get(hidden), 404, "no_such_league")
        problem(town.client("Zed").post(f"{hidden}/join"), 404, "no_such_league")
    problem(town.client("Bob").post(f"{path}/start"), 403, "not_the_maker")
    problem(town.client("Ann").post(f"{path}/start"), 409, "too_few_joined")
    town.client("Cy").post(f"{path}/join")
    assert "@" not in town.client("Di").get(path).text
    assert len(town.client("Ann").post(f"{path}/start").json["standings"]) == 3
    problem(town.client("Di").post(f"{path}/join"), 404, "no_such_league")


@pytest.mark.parametrize("how", ["decline", "cancel", "wait"])
def test_a_league_that_cannot_start_is_called_off_with_notice(town, world, how):
    path = make(town, NAMES[:3], joining=["Bob"])
    if how == "wait":
        world.wait(days=3)
        world.wait(days=27)
    else:
        town.client("Cy" if how == "decline" else "Ann").post(f"{path}/{how}")
    assert seen(town, path)["status"] == "abandoned" and "called off" in town.mail("Bob")[-1].text
    problem(town.client("Bob").post(f"{path}/join"), 409, "league_closed")


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"invite": ["bob@example.org", "Bob@example.org", "ann@example.org"]}, "bad_league"),
        ({"invite": [f"p{number}@example.org" for number in range(200)]}, "bad_league"),
        ({"invite": ["bob@example.org", "cy"]}, "bad_address"),
        ({"table_size": 5}, "wrong_seat_count"),
        ({"games_each": 0}, "bad_league"),
        ({"games_each": 11}, "bad_league"),
        ({"name": " "}, "bad_name"),
        ({"scenario": "nowhere"}, "unknown_scenario"),
    ],
    ids=range(8),
)
def test_a_league_that_can_never_be_filled_is_refused(town, terms, code):
    problem(town.client("Ann").post("leagues", wanted() | terms), 422, code)


def test_leagues_and_their_invitations_are_limited(town):
    ann, crowd = town.client("Ann"), [f"p{number}@example.org" for number in range(creation.MOST_MEMBERS - 1)]
    assert ann.post("leagues", wanted(invite=crowd)).status_code == 201
    problem(ann.post("leagues", wanted()), 429, "too_many_invitations")
    bob = town.client("Bob")
    for _ in range(creation.MOST_RUNNING):
        assert bob.post("leagues", wanted()).status_code == 201
    problem(bob.post("leagues", wanted()), 409, "too_many_leagues")


def test_someone_alone_with_a_bot_cannot_hold_a_league_up(town, world):
    path = make(town, NAMES[:3], table_size=2, games_each=1)
    [alone] = (loaded for loaded in map(world.load, seen(town, path)["games"]) if len(loaded.people) == 1)
    assert world.play(alone.game.id, alone.people[0].user_id, "pause").refusal.code == "contested_game"
    for _ in range(8):
        world.wait(days=3)
    assert seen(town, path)["status"] == "finished"


def test_a_member_who_is_suspended_at_the_start_is_not_seated(town, world):
    path = make(town, NAMES[:4], joining=["Bob", "Cy"])
    suspend(world.user("Mod", admin=True), world.user("Bob"), 3600, "Rude.")
    town.client("Di").post(f"{path}/join")
    assert [each["name"] for each in seen(town, path)["standings"]] == ["Ann", "Cy", "Di"]


def test_members_watch_every_table_and_a_rematch_stays_private(town, world):
    game_ids = seen(town, make(town))["games"]
    assert all(town.client("Ann").get(f"games/{game_id}").status_code == 200 for game_id in game_ids)
    finish(town, game_ids[0])
    host, guest, *_ = (player.name for player in world.load(game_ids[0]).players)
    rematch = town.client(host).post(f"games/{game_ids[0]}/rematch").json["game"]["id"]
    assert not world.load(rematch).game.among_strangers
    assert f"{host.lower()}@" not in next(mail for mail in town.mail(guest)[::-1] if mail.kind == "invite").text

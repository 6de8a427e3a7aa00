from dataclasses import replace

import pytest
from sqlalchemy import delete, update

import rules
from benchmarks.opponents import rank_correlations
from rules.actions.turns import AFTER_ROLL
from service.accounts.bot_accounts import add_bot
from service.base.database import db, transactional
from service.games.history.entrants import SeatHistory
from service.games.lobby.creation import NewGame, create_game
from service.moderation import clocks, seats
from service.moderation.lists.arranged import list_suspicions
from service.moderation.rewind import cancel_game, end_game
from service.profile.deletion import delete_account
from service.ratings.models import Rating, RatingChange
from service.ratings.results import Entrant, rate, rate_all_again, result_of
from tests.service.api.client import problem

ADDRESSES = ["bob@example.org", "cy@example.org"]


@pytest.fixture
def moderator(world):
    return world.user("Mod", admin=True)


def ratings(town, query=""):
    return {each["name"]: each["rating"] for each in town.client("Zed").get(f"ratings{query}").json["items"]}


def seat_of(town, game_id, name):
    return town.world.load(game_id).player_for(town.world.user(name)).seat


def end_with_a_lead_for(town, game_id, seat, moderator):
    state = town.world.load(game_id).state
    town.world.arrange(game_id, development={**state.development, seat: ("point",) * 5})
    end_game(moderator, game_id, "It is time.")


def test_a_rated_result_moves_the_ratings_and_the_mail_says_how(town):
    assert town.record("Ann").items() >= {"games": 0, "rating": None, "reliability": 1, "reply_seconds": None}.items()
    town.result("Ann", "Bob", "Cy")
    listed = town.client("Zed").get("ratings").json["items"]
    assert [(each["games"], each["provisional"]) for each in listed] == [(1, True)] * 3
    ann, bob, cy = (ratings(town)[name] for name in ("Ann", "Bob", "Cy"))
    assert listed[0]["name"] == "Ann" and ann > 1500 > bob == cy
    assert town.record("Ann").items() >= {"games": 1, "wins": 1, "rating": ann}.items()
    assert f"Your rating goes from 1500 to {bob} (−{1500 - bob})." in town.mail("Bob")[-1].text


def test_a_family_that_plays_unrated_is_not_listed_and_hears_of_no_rating(town, world):
    town.result("Ann", "Bob", rated=False)
    assert ratings(town) == {} and town.record("Ann").items() >= {"games": 1, "wins": 1, "rating": None}.items()
    assert "rating" not in town.mail("Ann")[-1].text
    page = f"/opponents/players/{world.user('Ann')}"
    assert [world.browser(world.user(name)).get(page).status_code for name in ("Ann", "Bob")] == [200, 404]


@pytest.mark.parametrize(
    "terms", [{"invite": [], "bots": 2}, {"options": {"points": 5}}, {"options": {"friendly_robber": True}}], ids=str
)
def test_a_rated_game_needs_two_people_and_the_scenarios_own_options(town, terms):
    wanted = {"scenario": "classic", "invite": ADDRESSES, "rated": True, "options": {"points": 10}}
    problem(town.client("Ann").post("games", wanted | terms), 422, "cannot_be_rated")
    assert town.client("Ann").post("games", wanted).json["rated"]


def test_an_upload_cannot_be_rated(town):
    ann = town.client("Ann")
    slug = ann.post("scenarios", {"source": rules.shipped_scenarios()["classic"]}).json["slug"]
    problem(ann.post("games", {"scenario": slug, "invite": ADDRESSES, "rated": True}), 422, "cannot_be_rated")


def test_a_lobby_that_ends_up_with_one_person_says_that_it_is_not_rated(town, world):
    game_id = create_game(world.user("Ann"), NewGame("classic", ADDRESSES, rated=True)).game.id
    town.play(game_id, "Ann", "start with bots")
    assert not world.load(game_id).game.rated and "The game is not rated" in town.mail("Ann")[-1].text


def test_neither_the_host_nor_a_moderator_who_plays_has_powers_over_the_result(town, world):
    ann = world.user("Ann", admin=True)
    game_id = town.game("Ann", "Bob", "Cy")
    town.play(game_id, "Bob", "leave")
    world.work()
    awaited = rules.waiting(world.load(game_id).state)[0].seat
    for commands in ("add 1 day", "substitute eve@example.org for Bob"):
        assert world.play(game_id, ann, commands).refusal.code == "contested_game"
    with pytest.raises(rules.Refusal, match="only a moderator"):
        clocks.add_time(ann, game_id, awaited, 3600, "For me.")
    assert clocks.add_time_everywhere(ann, 3600, "For all.").games == 0


def test_whoever_leaves_ranks_last_even_if_the_bot_wins(town, moderator):
    game_id = town.game("Ann", "Bob", "Cy")
    town.play(game_id, "Bob", "leave")
    end_with_a_lead_for(town, game_id, seat_of(town, game_id, "Bob"), moderator)
    assert list(ratings(town))[-1] == "Bob" and ratings(town)["Bob"] < 1500 and town.record("Bob")["wins"] == 0


@pytest.mark.parametrize("bot_moves", [False, True])
def test_coming_back_helps_only_if_the_bot_did_little(town, world, moderator, bot_moves):
    game_id = town.game("Ann", "Bob")
    first = world.load(game_id).player_at("red").name
    town.play(game_id, first, "leave")
    if bot_moves:
        world.work()
    town.play(game_id, first, "back")
    end_with_a_lead_for(town, game_id, "red", moderator)
    assert (ratings(town)[first] < 1500) == bot_moves == (town.record(first)["wins"] == 0)


@pytest.mark.parametrize("wins", [True, False])
def test_a_substitute_can_only_gain_and_whoever_they_replaced_ranks_last(town, world, moderator, wins):
    game_id = town.game("Ann", "Bob")
    seat = seat_of(town, game_id, "Bob")
    town.play(game_id, "Bob", "leave")
    seats.invite_substitute(moderator, game_id, seat, "eve@example.org", "Bob has gone.")
    town.play(game_id, "Eve", "join")
    town.play(game_id, "Ann" if wins else "Eve", "resign")
    assert ratings(town)["Eve"] > 1500 if wins else ratings(town)["Eve"] == 1500
    assert ratings(town)["Bob"] < 1500 and "Your rating goes from 1500" in town.mail("Bob")[-1].text


def test_a_seat_that_a_moderator_took_is_not_rated_nor_a_game_with_no_winner(town, moderator):
    game_id = town.game("Ann", "Bob", "Cy")
    seats.hand_seat_to_bot(moderator, game_id, seat_of(town, game_id, "Cy"), "Reasons.")
    end_with_a_lead_for(town, game_id, seat_of(town, game_id, "Ann"), moderator)
    cancel_game(moderator, town.game("Di", "Ed"), "Reasons.")
    assert list(ratings(town)) == ["Ann", "Bob"]
    assert "does not count for your rating" in town.mail("Di")[-1].text


def test_a_result_is_rated_once(town, world):
    game_id = town.result("Ann", "Bob")
    before = ratings(town)
    transactional(lambda: rate(game_id, SeatHistory(world.load(game_id)).entrants()))()
    assert ratings(town) == before and town.client("Zed").get("ratings").json["items"][0]["games"] == 1


def test_voiding_gives_the_ratings_of_a_world_without_that_result(town, moderator):
    town.result("Ann", "Bob")
    voided = town.result("Bob", "Cy", "Lone")
    town.result("Cy", "Di")
    town.result("Di", "Ann")
    for twins in (("Ann2", "Bob2"), ("Cy2", "Di2"), ("Di2", "Ann2")):
        town.result(*twins)
    void = f"admin/games/{voided}/void"
    assert town.client("Mod").post(void, {"reason": "It was arranged."}).status_code == 204

    after = ratings(town)
    assert "Lone" not in after and all(after[name] == after[f"{name}2"] for name in ("Ann", "Bob", "Cy", "Di"))
    assert "It was arranged." in town.mail("Cy")[-1].text
    problem(town.client("Mod").post(void, {"reason": "Again."}), 409, "no_rated_result")
    assert rate_all_again() == 7 and ratings(town) == after


def test_ratings_come_back_from_the_placings_alone_even_after_an_account_is_deleted(town, world):
    for players in (("Ann", "Bob", "Cy"), ("Bob", "Cy"), ("Cy", "Ann")):
        town.result(*players)
    before = ratings(town)
    delete_account(world.user("Bob"), "bob@example.org")
    del before["Bob"]
    assert ratings(town) == before
    db.session.execute(update(RatingChange).values(mu=0, sigma=1, mu_before=0, sigma_before=1))
    db.session.execute(delete(Rating))
    db.session.commit()
    rate_all_again()
    assert ratings(town) == before


def test_the_list_is_paged_through_equal_ratings_and_bots_have_their_own(town, world):
    people = [world.user(f"Player{number}") for number in range(6)]
    entrants = [Entrant(user_id, min(at, 2)) for at, user_id in enumerate(people)]
    transactional(rate)("game", [*entrants, Entrant(add_bot("robot@example.org", "Robot").id, 0)])
    names, after = [], 0
    while after is not None:
        page = town.client("Zed").get(f"ratings?limit=2&after={after}").json
        names, after = names + [each["name"] for each in page["items"]], page["next"]
    assert names == list(ratings(town)) and len(names) == 6 and list(ratings(town, "?bots=true")) == ["Robot"]


def test_an_export_has_the_persons_own_results(town):
    town.result("Ann", "Bob")
    export = town.client("Bob").get("me/export").json
    [game] = export["games"]
    assert game["result"] == {"place": 2, "points": 0, "ending": "resigned"}
    assert game["rating"]["after"] == export["record"]["rating"] < game["rating"]["before"] == 1500


def hints(moderator):
    return [(each.giver.name, each.gainer.name) for each in list_suspicions(moderator).items]


def test_resigning_to_one_person_again_and_again_is_a_hint_and_no_more(town, world, moderator):
    for winner, loser in [("Ann", "Bob")] * 2 + [("Cy", "Di"), ("Di", "Cy")] * 3:
        town.result(winner, loser)
    assert hints(moderator) == []
    town.result("Ann", "Bob")
    assert hints(moderator) == [("Bob", "Ann")] and hints(world.user("Ann", admin=True)) == []
    assert town.client("Mod").get("admin/arranged").json["items"][0]["gave_up"] == 3
    assert "may be helping" in world.browser(moderator).get("/admin/arranged").text
    assert town.client("Bob").post("seeks", {}).status_code == 201


def test_so_is_trading_at_a_loss(town, world, moderator):
    for _ in range(2):
        game_id = town.game("Ann", "Bob")
        state, ann, bob = world.load(game_id).state, seat_of(town, game_id, "Ann"), seat_of(town, game_id, "Bob")
        turn = replace(state, turn=1, active=ann, roller=ann, course=(state.task._replace(kind=AFTER_ROLL, seat=ann),))
        world.arrange(game_id, **vars(turn))
        world.give(game_id, **{ann: rules.Cards(wool=1), bob: rules.Cards(ore=5)})
        town.play(game_id, "Ann", "offer 1 wool for 5 ore")
        town.play(game_id, "Bob", "accept 1")
        end_with_a_lead_for(town, game_id, bob, moderator)
    assert hints(moderator) == [("Bob", "Ann")]
    assert sorted(cards for change in result_of(game_id).changes for cards in change.cards_given.values()) == [-4, 4]


def test_ratings_order_players_of_known_strength():
    after_10, after_30 = rank_correlations(seed=1, luck=1)
    assert 0.8 < after_10 < after_30 and after_30 > 0.93


def test_a_bot_account_feeds_no_persons_rating(town, world):
    robot = add_bot("robot@example.org", "Robot")
    wanted = {"scenario": "classic", "invite": [robot.email], "rated": True}
    problem(town.client("Ann").post("games", wanted), 422, "cannot_be_rated")
    town.result("Ann", "Bob", "Robot")
    town.result("Cy", "Di")
    assert ratings(town)["Ann"] == ratings(town)["Cy"] and ratings(town, "?bots=true") == {}

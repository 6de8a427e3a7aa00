import pytest

from service.opponents.seeks.seeking import seeks_of


@pytest.fixture
def ann(world):
    return world.browser(world.user("Ann"))


def test_a_seek_is_made_once_and_withdrawn(town, world, ann):
    form = {"scenario": "", "players": "3", "rated": "on", "least_reliability": "80", "bots_after_days": "3"}
    for _ in range(2):
        ann.submit("/opponents", stamp="same", **form)
    [seek] = seeks_of(world.user("Ann"))
    assert "a reliability of at least 80%" in ann.get("/opponents").text and seek.bots_at
    assert "The seek is withdrawn" in ann.submit(f"/opponents/seeks/{seek.id}/withdraw").text


def test_a_seek_that_fits_at_once_leads_to_its_game(town, ann):
    town.seek("Bob", players=2)
    page = ann.submit("/opponents", players="2", rated="on")
    assert page.request.path == "/" and "Bob" in page.text


def test_an_offered_seat_is_taken_with_a_button(town, world, ann):
    town.seek("Bob", "Cy", "Di")
    game_id = town.games_of("Bob")[0].game.id
    town.play(game_id, "Di", "leave")
    town.seek("Ann")
    assert "A game needs a substitute" in ann.get("/opponents").text
    [offer] = seeks_of(world.user("Ann"))[0].offers
    assert ann.submit(f"/opponents/offers/{offer.id}/take").request.path == f"/games/{game_id}"


def test_a_league_is_made_joined_and_shown(town, world, ann):
    form = {"name": "<i>Cup", "invite": "bob@example.org", "players": "3", "games_each": "1"}
    refused = ann.submit("/opponents/leagues/new", **form)
    assert refused.status_code == 422 and "bob@example.org" in refused.text
    path = ann.submit("/opponents/leagues/new", **form | {"invite": "bob@example.org cy@example.org"}).request.path
    assert "Start with those who have joined" in ann.get(path).text
    assert "only 1 are in" in ann.submit(f"{path}/start").text
    for name in ("Bob", "Cy"):
        page = world.browser(world.user(name)).submit(f"{path}/join")
    assert "Standings" in page.text and "<i>Cup" not in page.text and town.games_of("Cy")[0].game.id in page.text
    assert world.browser(world.user("Zed")).get(path).status_code == 404


def test_the_list_leads_to_a_profile_with_a_chart_and_the_table_shows_the_change(town, world, ann):
    game_id = town.result("Bob", "Ann")
    profile = f"/opponents/players/{world.user('Bob')}"
    assert profile in ann.get("/opponents/ratings").text and "<polyline" in ann.get(profile).text
    assert "Your rating goes from 1500" in ann.get(f"/games/{game_id}").text


def test_a_moderator_voids_a_result_from_the_games_page(town, world):
    game_id, moderator = town.result("Bob", "Ann"), world.browser(world.user("Mod", admin=True))
    assert "Void the result" in moderator.get(f"/admin/games/{game_id}").text
    page = moderator.submit(f"/admin/games/{game_id}/void", reason="Arranged.", confirm="on")
    assert "The result is void" in page.text and "Void the result" not in page.text
    assert town.record("Bob")["rating"] is None

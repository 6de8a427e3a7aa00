import re

import pytest
from sqlalchemy import event, select

from service.accounts.models import Block
from service.base.database import db
from service.base.errors import Conflict
from service.games.lobby.creation import NewGame, create_game
from service.games.lobby.open_tables import join_game
from service.games.models import Channel, Game
from service.games.play.submit import Submission
from tests.service.web.test_past import SHORT, win
from tests.service.web.test_table import words

NEW = "/games/new?scenario=classic"


def linked_games(page):
    return re.findall(r'href="/games/(\w{12})"', page.text)


def games():
    return db.session.scalars(select(Game)).all()


def test_a_stranger_gets_the_landing_page(world):
    assert "Sign in to play" in world.browser().get("/").text


def test_games_that_wait_come_first_by_deadline_then_invitations_then_the_rest(world):
    alice = world.user("Alice")
    soon, _ = world.game("Alice", bots=["random"], turn_seconds=3600)
    late, _ = world.game("Alice", bots=["random"], turn_seconds=86400)
    invited = create_game(world.user("Bob"), NewGame("classic", ["alice@example.org"], ["random"])).game.id
    lobby = create_game(alice, NewGame("classic", open_seats=2)).game.id
    world.work()
    assert linked_games(world.browser(alice).get("/")) == [soon, late, invited, lobby]


def test_the_home_page_is_paged_and_takes_no_more_queries_for_more_games(world):
    alice = world.user("Alice")
    browser, counts, queries = world.browser(alice), [], []
    event.listen(db.engine, "before_cursor_execute", lambda *details: queries.append(details))
    for more in (1, 31):
        for _ in range(more):
            create_game(alice, NewGame("classic", open_seats=2))
        db.session.close()
        queries.clear()
        page = browser.get("/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert len({*linked_games(page), *linked_games(browser.get("/?skip=30"))}) == 32


def test_an_open_seat_goes_to_the_first_who_takes_it_and_starts_the_game(world):
    game_id = create_game(world.user("Alice"), NewGame("classic", bots=["random"], open_seats=1)).game.id
    bob = world.browser(world.user("Bob"))
    assert f"/tables/{game_id}/join" in bob.get("/").text
    for _ in range(2):
        assert bob.submit(f"/tables/{game_id}/join", False).location == f"/games/{game_id}"
    with pytest.raises(Conflict):
        join_game(game_id, world.user("Carol"), Submission("join", Channel.WEB))
    loaded = world.load(game_id)
    assert loaded.game.status == "playing" and len(loaded.players) == 3


def test_a_table_is_hidden_from_and_closed_to_someone_whom_its_host_blocks(world):
    alice, bob = world.user("Alice"), world.user("Bob")
    game_id = create_game(alice, NewGame("classic", open_seats=2)).game.id
    db.session.add(Block(user_id=alice, blocked_id=bob, created_at=world.now))
    db.session.commit()
    assert game_id not in world.browser(bob).get("/").text
    with pytest.raises(Conflict):
        join_game(game_id, bob, Submission("join", Channel.WEB))


def test_an_invitation_is_declined_from_the_home_page(world):
    game = create_game(world.user("Bob"), NewGame("classic", ["alice@example.org"], ["random"])).game
    assert linked_games(world.browser(world.user("Alice")).submit(f"/invitations/{game.id}/no")) == []


def test_a_double_tap_makes_one_game_with_all_that_was_chosen(world):
    browser = world.browser(world.user("Alice"))
    form = {"stamp": "a", "invite": '"Ray, Bob" <Bob@example.org>; c@example.org', "bots": 1, "turn_seconds": 3600}
    form |= {"reserve_turns": 3, "weekend_pause": "on", "option-points": "8", "option-dice_deck": "on"}
    first, second = (browser.submit(NEW, False, **form).location for _ in range(2))
    (game,) = games()
    assert first == second == f"/games/{game.id}" and len(game.players) == 4
    assert (game.reserve_seconds, game.weekend_pause, game.allows_spectators) == (10800, True, False)
    assert game.options == {"points": 8, "dice_deck": True, "turn_limit": 2000}


@pytest.mark.parametrize(
    "wrong", [{"invite": "bob"}, {"bots": "1e99"}, {"turn_seconds": "nan"}, {"option-points": "x"}, {"bots": 0}]
)
def test_a_wrong_form_says_why_and_keeps_what_was_typed(world, wrong):
    page = world.browser(world.user("Alice")).submit(NEW, **{"title": "<Sunday>", "bots": 2, **wrong})
    assert page.status_code == 422 and 'role="alert"' in page.text and 'value="&lt;Sunday&gt;"' in page.text
    assert games() == []


def test_the_boards_font_is_served_from_here(app):
    with app.test_client().get("/static/board.ttf") as answer:
        assert answer.mimetype == "font/ttf" and answer.data.startswith(b"\0\1\0\0")


def test_home_shows_an_offer_that_waits_with_the_board_and_the_score(world):
    game_id, seats = world.rolled_game()
    world.play(game_id, seats["red"], "offer 1 wood for 1 ore to blue")
    blue = world.browser(seats["blue"])
    page = blue.get("/")
    assert "offers you 1 wood for your 1 ore" in words(page) and "Nothing waits" not in words(page)
    assert words(page).count("1 point") == 3
    picture = re.search(r'src="(/games/[^"]+)"', page.text)[1]
    assert blue.get(picture).mimetype == "image/svg+xml"
    assert world.browser(world.user("Eve")).get(picture).status_code == 404
    assert "Nothing waits for you" in words(world.browser(seats["white"]).get("/"))


def test_home_says_who_has_resigned_and_who_won(world):
    game_id, seats = world.game("Alice", "Bob", "Carol", source=SHORT)
    world.play(game_id, seats["white"], "resign")
    assert "You have resigned." in words(world.browser(seats["white"]).get("/"))
    win(world, game_id, seats)
    assert "You won!" in words(world.browser(seats["red"]).get("/"))
    for_blue = words(world.browser(seats["blue"]).get("/"))
    assert f"{world.load(game_id).names['red']} (red) won" in for_blue and "resigned" not in for_blue


def test_each_game_leads_to_the_next_that_waits_and_so_round_them_all(world):
    browser = world.browser(world.user("Alice"))

    def next_from(game_id):
        return re.findall(r'next-game" href="/games/(\w+)"', browser.get(f"/games/{game_id}").text)

    def waiting_game(hours):
        game_id, _ = world.game("Alice", bots=["random"], turn_seconds=3600 * hours)
        world.work()
        return game_id

    first = waiting_game(1)
    assert next_from(first) == []
    second, third = waiting_game(2), waiting_game(3)
    lobby = create_game(world.user("Alice"), NewGame("classic", open_seats=2)).game.id
    assert [next_from(each) for each in (lobby, first, second, third)] == [[first], [second], [third], [first]]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"option-points": "0"}, "Points to win must be a whole number from 1 to 22."),
        ({"option-points": "99"}, "Points to win must be a whole number from 1 to 22."),
        ({"option-board": "round"}, "Board cannot be round on this map."),
        ({"option-discard_limit": "-3"}, "cannot be -3 on this map."),
        ({"turn_seconds": "60"}, "The shortest turn limit here is 5 minutes."),
        ({"invite": "bob@example.org, Bob@example.org"}, "bob@example.org is invited twice."),
        ({"invite": "alice@example.org"}, "Whoever makes a game already has one."),
    ],
)
def test_a_problem_is_told_in_the_forms_words(world, typed, problem):
    page = world.browser(world.user("Alice")).submit(NEW, **({"bots": 1, "invite": "bob@example.org"} | typed))
    assert page.status_code == 422 and problem in words(page) and games() == []

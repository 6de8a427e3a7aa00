import html
import json
import random
import re

import pytest

import rules
from rules import Cards
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.games.models import Channel
from service.web.table.choices import for_the_script, legal_choices
from tests.world import COVE


def words(response):
    return html.unescape(" ".join(re.sub(r"<[^>]+>", " ", response.text).split()))


def lit(response):
    sent = json.loads(html.unescape(re.search(r'data-pointing="([^"]*)"', response.text)[1]))
    return [move["command"] for choice in sent["choices"] for move in choice["moves"]]


class Seat:
    def __init__(self, world, game_id, user_id):
        self.world, self.game_id, self.browser = world, game_id, world.browser(user_id)
        self.url = f"/games/{game_id}"

    def look(self, path=""):
        return self.browser.get(self.url + path)

    def send(self, commands="", **form):
        form.setdefault("version", self.world.load(self.game_id).game.version)
        return self.browser.submit(self.url, commands=commands, **form)


@pytest.fixture
def table(world):
    game_id, seats = world.rolled_game(allows_spectators=True)
    return {colour: Seat(world, game_id, user_id) for colour, user_id in seats.items()}


def view_of(seat):
    loaded = seat.world.load(seat.game_id)
    return loaded.view(loaded.player_at("red"))


def test_a_move_is_made_as_one_from_the_web_and_told_in_words(world, table):
    red = table["red"]
    road = next(command for command in lit(red.look()) if command.startswith("road"))
    assert f"You built a road at {road.split()[1]}" in words(red.send(road))
    loaded = world.load(red.game_id)
    assert loaded.entry(loaded.game.head).channel == Channel.WEB


@pytest.mark.parametrize("version", [1, "", "soon"])
def test_a_move_from_a_stale_page_is_refused_with_the_fresh_board(table, version):
    answer = table["red"].send("end", version=version)
    assert answer.status_code == 409
    assert "The game had moved on" in words(answer) and lit(answer)
    assert view_of(table["red"]).active == "red"


def test_talk_and_orders_are_never_stale_and_a_second_tap_counts_once(table):
    blue = table["blue"]
    for _ in range(2):
        blue.send(type="say", text="Ahoy; end\nresign", version=1, page="one")
        blue.send("plan buy card", version=1, page="one")
    page = words(blue.look())
    assert page.count("Ahoy; end resign") == 1
    assert page.count("plan buy card") == 1


def test_what_players_write_stays_text(table):
    table["blue"].send(type="say", text="<script>alert(1)</script>")
    for path in ("", "/log"):
        assert "&lt;script&gt;alert(1)" in table["red"].look(path).text


def test_talk_that_a_moderator_hid_is_on_no_page(world, table):
    table["blue"].send(type="say", text="something rude")
    loaded = world.load(table["blue"].game_id)
    loaded.entry(loaded.game.last_seq).is_hidden = True
    db.session.commit()
    for path in ("", "/log"):
        page = words(table["red"].look(path))
        assert "A moderator hid" in page and "something rude" not in page


def test_a_refusal_says_what_stood_and_keeps_what_was_typed(table):
    answer = table["red"].send("say hello\ncity B2.4; end")
    assert answer.status_code == 422
    assert re.search(r"city B2.4 was refused.*Taken back: say hello.*Not tried: end", words(answer))
    assert 'city B2.4; end"' in answer.text


@pytest.mark.parametrize("amount", ["-1", "two", "9" * 30, "²"])
def test_a_wrong_amount_of_cards_is_refused(table, amount):
    answer = table["red"].send(type="offer", **{"give.wood": amount, "get.ore": "1"})
    assert answer.status_code == 422 and not view_of(table["red"]).offers


def test_an_offer_is_counted_out_and_answered(table):
    table["red"].send(type="offer", to="", **{"give.wood": "1", "get.ore": " 1", "get.wool": ""})
    assert 'value="accept 1"' in table["blue"].look().text
    assert 'value="accept 1"' not in table["white"].look().text
    assert 'value="withdraw 1"' in table["red"].look().text


def test_resigning_must_be_confirmed_however_it_is_asked_for(table):
    assert "for good" in words(table["blue"].send("Resign."))
    assert "blue" in view_of(table["red"]).in_game
    table["blue"].send("resign", sure="yes")
    assert "blue" not in view_of(table["red"]).in_game
    assert "Standing orders" not in words(table["blue"].look())


def test_no_page_depends_on_a_hand_that_its_reader_may_not_see(world, table):
    red = table["red"]
    readers = [red, Seat(world, red.game_id, None)]

    def pages():
        texts = [reader.look(path).text for reader in readers for path in ("", "/moves", "/log")]
        return [re.sub(r'name="(csrf_token|page)" value="[^"]+"', "", text) for text in texts]

    before = pages()
    world.give(red.game_id, blue=Cards(brick=2, grain=1), white=Cards(ore=2))
    table["blue"].send("auto pass on")
    assert pages() == before


def test_a_spectator_hears_no_talk_and_cannot_act(world, table):
    red = table["red"]
    red.send(type="say", text="between us")
    watcher = Seat(world, red.game_id, world.user("Eve"))
    assert "you are watching" in words(watcher.look())
    assert all("between us" not in watcher.look(path).text for path in ("", "/log", "/moves"))
    assert watcher.send("end").status_code == 403
    assert view_of(red).active == "red"


def test_a_spectator_sees_the_open_offers_and_cannot_answer_them(world, table):
    table["red"].send("offer 1 wood for 1 ore to blue")
    page = Seat(world, table["red"].game_id, None).look()
    assert re.search(r"\(red\) offers 1 wood for 1 ore to \w+ Offer 1", words(page))
    assert not re.search(r'id="moves"[^>]* hidden', page.text)
    assert 'name="commands"' not in page.text


def test_a_lobby_offers_its_open_seat_to_a_stranger_and_shows_them_no_talk(world):
    alice = world.user("Alice")
    game_id = create_game(alice, NewGame("cove", open_seats=2, source=COVE)).game.id
    assert "between us" in words(Seat(world, game_id, alice).send(type="say", text="between us"))
    eve = Seat(world, game_id, world.user("Eve"))
    page = eve.look()
    assert "Take a seat" in words(page) and "Still to join: 2 more players." in words(page)
    assert "between us" not in page.text + eve.look("/log").text
    seated = eve.browser.submit(re.search(r'action="(/tables/[^"]+)"', page.text)[1])
    assert "Give up my seat" in words(seated) and "Take a seat" not in words(seated)
    assert world.browser().get(eve.url).location.startswith("/signin")


def test_a_substitute_is_not_said_to_have_made_the_earlier_holders_moves(world, table):
    red, earlier = table["red"], world.load(table["red"].game_id).names["red"]
    assert all("You rolled 2" in words(red.look(path)) for path in ("", "/log", "/moves?move=1"))
    red.send("leave", sure="yes")
    host = next(seat for seat in table.values() if "As the host" in words(seat.look()))
    eve = Seat(world, red.game_id, world.user("Eve"))
    host.send(type="substitute", address="eve@example.org", seat="red")
    eve.send("join")
    for reader in (eve, table["blue"]):
        for path in ("", "/log", "/moves?move=1"):
            page = words(reader.look(path))
            assert f"{earlier} rolled 2" in page and "You rolled" not in page and "Eve rolled" not in page
    assert "Eve" not in words(table["blue"].look("/moves?move=1"))


@pytest.mark.parametrize("path", ["", "/version", "/moves", "/log", "/record"])
def test_a_private_game_is_like_none_at_all(world, path):
    game_id, _ = world.rolled_game()
    stranger, nobody = world.browser(world.user("Eve")), world.browser()
    private, missing = (stranger.get(f"/games/{each}{path}") for each in (game_id, "nosuchgame"))
    assert private.status_code == missing.status_code == 404 and words(private) == words(missing)
    for each in (game_id, "nosuchgame"):
        assert nobody.get(f"/games/{each}{path}").location.startswith("/signin?then=/games/")


def test_guests_answer_in_the_lobby_and_the_host_starts(world):
    alice, bob = world.user("Alice"), world.user("Bob")
    game_id = create_game(alice, NewGame("cove", ["bob@example.org", "typo@example.org"], source=COVE)).game.id
    host, guest = Seat(world, game_id, alice), Seat(world, game_id, bob)
    assert "You are invited" in words(guest.look()) and "As the host" not in words(guest.look())
    assert "Join the game" in words(guest.send("no"))
    guest.send("join")
    assert "now goes to" in words(host.send(type="readdress", old="typo@example.org", new="c.d+e@example.org"))
    assert "The board of Cove" in words(host.send("start with bots"))


def test_a_substitute_is_invited_sees_no_hand_and_takes_the_seat(world, table):
    host = next(seat for seat in table.values() if "As the host" in words(seat.look()))
    colour, leaver = next((colour, seat) for colour, seat in table.items() if seat is not host)
    assert "Take my seat back" in words(leaver.send("leave", sure="yes"))
    eve, fay = (Seat(world, host.game_id, world.user(name)) for name in ("Eve", "Fay"))
    host.send(type="substitute", address="fay@example.org", seat=colour)
    assert "You have declined" in words(fay.send("no"))
    host.send(type="substitute", address="eve@example.org", seat=colour)
    assert "invited to take over" in words(eve.look()) and "Your hand" not in words(eve.look())
    assert "Your hand" in words(eve.send("join"))
    assert "Your hand" not in words(leaver.look())


def test_away_and_a_pause_show_at_the_table(table):
    assert "I am back" in words(table["white"].send(type="away", date="2027-01-08"))
    table["red"].send("pause")
    paused = table["blue"].send("pause")
    assert "Play on" in words(paused)
    assert not any(command.startswith("road") for command in lit(table["red"].look()))


def test_plans_are_pointed_at_beyond_earlier_plans(table):
    blue = table["blue"]
    first = [command for command in lit(blue.look()) if command.startswith("plan road")]
    later = [command for command in lit(blue.send(first[0])) if command.startswith("plan road")]
    assert first[0] not in later and set(later) - set(first)


@pytest.mark.parametrize("slug", [slug for slug in rules.shipped_scenarios() if not slug.endswith("-large")])
def test_every_legal_move_of_a_shipped_scenario_can_be_pointed_at(slug):
    scenario = rules.read_scenario(rules.shipped_scenarios()[slug])
    state, chance = rules.new_game(scenario, scenario.players[0], b"pointing"), random.Random(1)
    for _ in range(80):
        seat = rules.waiting(state)[0].seat
        view = rules.view_for(state, seat)
        choices = legal_choices(view)
        sent = for_the_script(view, dict.fromkeys(view.seats, "Ann"), choices)
        pointed = [move["command"] for choice in sent["choices"] for move in choice["moves"]]
        by_form = [action.command for choice in choices if choice.control != "point" for action in choice.actions]
        assert sorted(pointed + by_form) == sorted(action.command for action in view.legal)
        for choice in sent["choices"]:
            assert len({tuple(move["values"]) for move in choice["moves"]}) == len(choice["moves"])
            at_places = [at for at, slot in enumerate(choice["slots"]) if slot["isPlace"]]
            assert all(move["values"][at] in sent["spots"] for move in choice["moves"] for at in at_places)
        state, _ = rules.apply(state, seat, chance.choice(view.legal))

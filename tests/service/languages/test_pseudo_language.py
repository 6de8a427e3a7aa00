"""Nothing that a player reads escapes the catalogues."""

import re

import pytest

import rules
from rules.twists import all_twists
from service.games.lobby.creation import NewGame, create_game
from service.games.play.advisors import advisor_for
from service.profile.deletion import delete_account
from service.profile.preferences import set_language
from service.scenarios.editing.edits import STARTER, edited
from tests.service.languages.pseudo import latin_lines, speak_pseudo, text_of

NAME = "Ольга"
OPTIONAL = {"friendly_robber": True, "dice_deck": True, "discard_limit": 9}
GAMES = {
    "new-shores": OPTIONAL,
    "fog-islands": {},
    "forgotten-tribe": {},
    "cloth-trade": {},
    "pirate-islands": {},
    "wonders": {},
    "greater-catan": {},
    "great-crossing": {},
    "through-the-desert": {},
    "new-world": {},
}
# Each language is offered in its own words.
OWN_WORDS = ("Would you rather read English? Reply with", "language en", "English", "čeština", "Deutsch")


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_RATE_LIMITS": "off"}


class Reader:
    """Reads the pseudo-language, and notes each line that is not in it."""

    def __init__(self, world):
        speak_pseudo(world.app)
        self.world, self.untranslated = world, set()
        self.id = world.user("Olga")
        world.browser(self.id).submit("/settings/profile", name=NAME, quiet_from=0, quiet_until=0)
        set_language(self.id, "cs")
        self.browser = world.browser(self.id)

    def note(self, text, allowed=()):
        self.untranslated |= latin_lines(text, [*OWN_WORDS, *allowed])

    def read_mail(self, who=None, allowed=()):
        mails = self.world.new_mail(who or self.id)
        for mail in mails:
            self.note(f"{mail.subject}\n{mail.text}\n{text_of(mail.html)}", allowed)
        return mails

    def look_at(self, *paths, allowed=()):
        for path in paths:
            self.note(text_of(self.browser.get(path).text), allowed)

    def play(self, slug, options, most_decisions):
        """By mail, with a look at the table now and then, and sometimes too late. Returns the game's id."""
        bots = ["strong"] * (rules.read_scenario(rules.shipped_scenarios()[slug]).players[0] - 1)
        game_id = create_game(self.id, NewGame(slug, bots=bots, options=options)).game.id
        for decision in range(1, most_decisions + 1):
            mail = self.read_mail()[-1]
            if decision % 3 == 1:
                self.look_at(f"/games/{game_id}")
            loaded = self.world.load(game_id)
            if loaded.game.is_over:
                break
            player = loaded.player_for(self.id)
            if decision % 7 == 0:
                self.world.now = player.clock.deadline
            else:
                self.world.deliver(mail.answer(advisor_for(player).suggest(loaded.view(player))[0].commands))
        self.look_at("/", *(f"/games/{game_id}{page}" for page in ("", "/log", "/moves")), f"/scenarios/{slug}")
        self.look_at(f"/games/new?scenario={slug}", f"/scenarios/{slug}/board.svg?language=cs")
        return game_id


@pytest.fixture
def reader(world):
    return Reader(world)


def test_english_is_noticed(world, reader):
    set_language(reader.id, "en")
    reader.look_at("/settings")
    assert "Days away" in reader.untranslated


def test_the_games_have_every_twist():
    scenarios = [rules.read_scenario(rules.shipped_scenarios()[slug], options) for slug, options in GAMES.items()]
    assert {twist.name for scenario in scenarios for twist in scenario.twists} == set(all_twists())


def test_the_opening_of_a_game_is_translated(reader):
    reader.play("forgotten-tribe", {}, most_decisions=4)
    assert reader.untranslated == set()


def test_an_invitation_and_the_answers_to_commands_are_translated(world, reader):
    game_id = create_game(reader.id, NewGame("classic", ["b@example.org"], bots=["strong"])).game.id
    reader.look_at(f"/games/{game_id}")
    [invitation] = reader.read_mail("b@example.org")
    for typed in ("language cs", "help", "join", "games", "addresses", "city A1.2", "orders", "pause", "resign"):
        world.deliver(invitation.answer(typed))
        invitation = reader.read_mail("b@example.org", allowed=[typed])[-1]
    reader.read_mail()
    assert reader.untranslated == set()


def test_a_deleted_account_is_translated(world, reader):
    game_id, _ = world.game("Olga", "Bob", scenario="classic")
    world.play(game_id, world.user("Bob"), "say hello")
    delete_account(world.user("Bob"), "bob@example.org")
    reader.look_at("/", f"/games/{game_id}", f"/games/{game_id}/log", allowed=["Olga"])
    assert reader.untranslated == set()


def test_the_pages_outside_a_game_are_translated(reader):
    reader.look_at("/", "/scenarios", "/scenarios/upload", "/games/new", "/nowhere", "/signin")
    reader.look_at("/settings/blocked", "/settings/delete")
    reader.look_at("/settings", allowed=["read", "play"])  # the scopes of a token
    reader.browser.submit("/signout")
    reader.browser.submit("/language", language="cs")
    reader.look_at("/", "/signin")
    assert reader.untranslated == set()


def test_the_editor_is_translated_with_every_twist_on(reader):
    for name in all_twists():  # one at a time, as some exclude each other
        source = edited(STARTER, {"do": "twist", "name": name, "value": True})
        parts = reader.browser.submit("/scenarios/editor/step", source=source).json["parts"]
        shown = re.sub('placeholder="[^"]*"', "", parts["keys"])  # examples of what the file may hold
        wonders = re.findall(r"(?m)^(\w+) = \{ cost", source)  # their fields go by their keys in the file
        allowed = ["ore = 2, wool = 1", *wonders, *map(str.title, wonders)]
        reader.note(text_of(shown + parts["canvas"] + parts["layers"]), allowed)
        assert re.search(f'data-twist="{name}"[^>]* checked', shown)
    assert reader.untranslated == set()


@pytest.mark.slow
@pytest.mark.parametrize("slug", GAMES)
def test_a_whole_game_is_translated(world, reader, slug):
    game_id = reader.play(slug, GAMES[slug], most_decisions=400)
    assert world.load(game_id).game.is_over
    assert reader.untranslated == set()

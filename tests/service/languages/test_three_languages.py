"""Three people at one table, each in their own language, with the real catalogues."""

import html
import re

import pytest

from service.games.lobby.creation import NewGame, create_game
from service.games.models import Status
from service.mail.marker import MARKERS
from service.profile.preferences import set_language

pytestmark = pytest.mark.slow

PEOPLE = {"Alice": "en", "Bohumil": "cs", "Claudia": "de"}
ENGLISH_WORDS = re.compile(r"\b(the|you|your|and|with|wood|road|turn)\b", re.I)
MOST_ROUNDS = 300


@pytest.fixture
def environ(environ):
    return environ | {"SEAPOST_RATE_LIMITS": "off"}


@pytest.fixture
def languages(world):
    """By user id."""
    chosen = {world.user(name): language for name, language in PEOPLE.items()}
    for user_id, language in chosen.items():
        set_language(user_id, language)
    return chosen


@pytest.fixture
def game_id(world, languages):
    return create_game(None, NewGame("new-shores", [*map(world.address, languages)], options={"points": 5})).game.id


def expect_in(language, text):
    foreign = [line for line in text.splitlines() if ENGLISH_WORDS.search(line) and "English" not in line]
    assert bool(foreign) == (language == "en"), foreign


def test_they_finish_a_game_by_mail_with_letters_alone(world, languages, game_id):
    markers, results = dict(zip(PEOPLE.values(), MARKERS, strict=False)), set()
    for _ in range(MOST_ROUNDS):
        for user_id, language in languages.items():
            mails = world.new_mail(user_id)
            for mail in mails:
                assert mail.kind != "refusal", mail.text
                assert mail.message["Content-Language"] == language and mail.text.startswith(markers[language])
                expect_in(language, mail.text)
                results |= {user_id} if mail.kind == "result" else set()
            asking = [mail for mail in mails if re.search(r'^\w+ "', mail.text, re.MULTILINE)]
            if asking and user_id not in results:
                world.deliver(asking[-1].answer("a"))
        if len(results) == len(PEOPLE):
            break
    assert world.load(game_id).game.status == Status.FINISHED and len(results) == len(PEOPLE)


def test_they_finish_a_game_on_the_site(world, languages, game_id):
    browsers, path = {user_id: world.browser(user_id) for user_id in languages}, f"/games/{game_id}"
    for browser in browsers.values():
        browser.submit(f"/invitations/{game_id}/join")
    for _ in range(MOST_ROUNDS):
        for user_id, browser in browsers.items():
            page = browser.get(path).text
            assert f'<html lang="{languages[user_id]}">' in page
            expect_in(languages[user_id], re.sub("<[^>]*>", "\n", page))
            if shown := re.search("data-suggests=.*?</span> ([^<]*)</code>", page, re.DOTALL):
                version = world.load(game_id).game.version
                typed = "a" if version % 2 else html.unescape(shown[1])  # by its letter, or as it is shown
                assert browser.submit(path, False, typed="yes", commands=typed, version=version).status_code == 303
        if world.load(game_id).game.is_over:
            break
    assert world.load(game_id).game.status == Status.FINISHED

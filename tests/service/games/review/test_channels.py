"""The review in the API, on the site and in the result mail."""

import re

import pytest

from service.base.database import db
from service.games import loading
from service.games.lobby.creation import NewGame, create_game
from service.games.review import brief, survey
from service.games.review.queue import MOST_SETBACKS
from service.profile.preferences import set_language
from tests.service.api.client import Client, problem
from tests.service.api.test_document import strict_validator
from tests.service.games.review.games import play, race, reviewed, thrown_away, work_out_all
from tests.service.languages.pseudo import latin_lines, speak_pseudo, text_of
from tests.service.web.test_table import words


@pytest.fixture(autouse=True)
def unhurried_first_look(monkeypatch):
    monkeypatch.setattr(brief, "SECONDS", 600)


@pytest.fixture
def broken(monkeypatch):
    monkeypatch.setattr(survey, "win_chances", lambda *given: 1 / 0)


def from_api(world, game_id, user_id, **options):
    return Client(world.app, world.token(user_id)).get(f"games/{game_id}/review", **options)


def result_mail(world, user_id):
    [mail] = [mail for mail in world.new_mail(user_id) if mail.kind == "result"]
    return mail


def test_the_api_answers_202_and_then_the_review(world):
    game_id, seats = thrown_away(world)
    pending = from_api(world, game_id, seats["red"])
    assert (pending.status_code, pending.headers["Retry-After"]) == (202, "1")
    work_out_all()
    review = from_api(world, game_id, seats["red"]).json
    strict_validator(Client(world.app).get("openapi.json").json, "Review").validate(review)
    assert review["chances"][-1] == {"turn": 2, "move": 4, "seats": {"red": 0, "blue": 1}}
    assert review["luck"]["red"]["cards"] == 0 < review["luck"]["red"]["expected"]
    assert review["moments"][0]["text"].startswith("In turn 1 you played `end`. Better was `city ")


def test_commands_stay_english_in_the_api_and_its_text_spells_them_for_the_reader(world):
    game_id, seats = thrown_away(world)
    reviewed(world, game_id, seats["red"])
    moment = from_api(world, game_id, seats["red"], headers={"Accept-Language": "de"}).json["moments"][0]
    assert moment["better"].startswith("city") and "`stadt " in moment["text"].lower()


def test_there_is_none_before_the_end_nor_for_a_stranger(world):
    game_id, seats = race(world)
    problem(from_api(world, game_id, seats["red"]), 409, "no_review")
    assert world.browser(seats["red"]).get(f"/games/{game_id}/review").status_code == 409
    game_id, _ = thrown_away(world)
    problem(from_api(world, game_id, world.user("Eve")), 404, "no_such_game")


def test_a_game_that_never_started_has_none(world):
    game_id = create_game(ann := world.user("Ann"), NewGame("classic", ["b@example.org"], bots=["strong"])).game.id
    world.wait(days=31)
    assert "never started" in problem(from_api(world, game_id, ann), 409, "no_review")["detail"]


def test_a_failed_review_says_so_and_the_result_mail_goes_all_the_same(world, broken, caplog):
    game_id, seats = thrown_away(world)
    assert f"/games/{game_id}/review" in result_mail(world, seats["red"]).text
    assert "could not be reviewed" in caplog.text
    for _ in range(MOST_SETBACKS):
        assert from_api(world, game_id, seats["red"]).status_code == 202
        work_out_all()
        world.wait(minutes=1)
    problem(from_api(world, game_id, seats["red"]), 500, "review_failed")
    assert "The review ran into a fault" in words(world.browser(seats["red"]).get(f"/games/{game_id}/review"))


def test_the_page_waits_and_then_links_each_moment_to_its_step(world):
    game_id, seats = thrown_away(world)
    browser, url = world.browser(seats["red"]), f"/games/{game_id}/review"
    assert f'href="{url}"' in browser.get(f"/games/{game_id}").text
    assert "Refresh" in browser.get(url).headers
    work_out_all()
    page = browser.get(url)
    assert "Refresh" not in page.headers and "The chances as a table" in words(page)
    assert "In turn 1 you played end . Better was city" in words(page)
    step = re.search(r'href="([^"]+)">Move 2<', page.text)[1]
    assert "You ended the turn" in words(browser.get(step))
    assert browser.get(f"{url}/2.svg").mimetype == "image/svg+xml"
    assert browser.get(f"{url}/3.svg").status_code == 404


def test_a_spectator_sees_chances_and_luck_and_names_stay_text(world):
    game_id, seats = thrown_away(world, allows_spectators=True)
    loaded = world.load(game_id)
    loaded.player_at("red").name = "<i>Al"
    db.session.commit()
    for user_id in (seats["red"], None):
        reviewed(world, game_id, user_id)
    page = world.browser().get(f"/games/{game_id}/review")
    assert "Luck of the dice" in words(page) and "costliest" not in words(page)
    assert "&lt;i&gt;Al" in page.text and "<i>" not in page.text
    assert world.browser().get(f"/games/{game_id}/review/2.svg").status_code == 404


def test_a_game_that_ended_in_set_up_has_a_page_too(world):
    game_id, seats = world.game("Alice", "Bob", "Carol", scenario="classic")
    for user_id in seats.values():
        play(world, game_id, user_id, "leave")
    reviewed(world, game_id, seats["red"])
    page = words(world.browser(seats["red"]).get(f"/games/{game_id}/review"))
    assert "ended in set-up" in page and "no move of your own" in page


def test_the_result_mail_has_it_in_brief_before_the_worker_has_begun(world):
    game_id, seats = thrown_away(world)
    red, blue = (result_mail(world, user_id).text for user_id in seats.values())
    assert re.search(r"After turn 1: you \d+%, \w+ \d+%\.", red)
    assert "The dice brought you 0 cards, against 1 on average." in red
    assert "In turn 1 you played `end`. Better was `city " in red and "first look" not in red
    assert "Better was" not in blue and "None of your decisions" in blue
    assert f"/games/{game_id}/review" in red


def test_a_mail_that_has_no_time_for_all_decisions_says_so(world, monkeypatch):
    monkeypatch.setattr(brief, "SECONDS", 0)
    _, seats = thrown_away(world)
    text = result_mail(world, seats["red"]).text
    assert "The dice brought" in text and "None of your decisions" not in text
    assert "first look" in text or "goes on in the background" in text


@pytest.mark.parametrize(
    ("module", "limit", "has_luck"), [(loading, "MOST_HEXES_OF_A_USUAL_MAP", True), (brief, "MOST_EVENTS", False)]
)
def test_the_mail_leaves_a_huge_game_to_the_worker(world, monkeypatch, module, limit, has_luck):
    monkeypatch.setattr(module, limit, 1)
    _, seats = thrown_away(world)
    text = result_mail(world, seats["red"]).text
    assert ("The dice brought" in text) == has_luck and "goes on in the background" in text


def test_the_mail_takes_a_review_that_is_ready(world, request):
    game_id, seats = thrown_away(world)
    reviewed(world, game_id, seats["red"])
    request.getfixturevalue("broken")
    assert "Better was `city " in result_mail(world, seats["red"]).text


def test_the_page_and_the_mail_are_translated(world):
    speak_pseudo(world.app)
    game_id, seats = thrown_away(world)
    set_language(seats["red"], "cs")
    browser, url = world.browser(seats["red"]), f"/games/{game_id}/review"
    texts = [result_mail(world, seats["red"]).text, text_of(browser.get(url).text)]
    work_out_all()
    texts.append(text_of(browser.get(url).text))
    assert latin_lines("\n".join(texts), ["Alice", "Bob", "Cove", "English", "čeština", "Deutsch"]) == set()

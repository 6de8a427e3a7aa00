"""Who reads which language. `pseudo` stands in for the catalogues where the words matter."""

import re

import pytest

from service.accounts.language_choice import follow_reply
from service.accounts.models import User
from service.accounts.users import user_at
from service.base.database import db
from service.base.language_offers import offers_of_other_languages
from service.base.settings import SettingsError, load_settings
from tests.installations import seapost
from tests.service.api.client import Client
from tests.service.languages.pseudo import disguised, latin_lines

CZECH = {"Accept-Language": "sk, cs-CZ;q=0.9, en;q=0.8"}


def reads(name):
    db.session.rollback()
    return user_at(f"{name}@example.org").reads


def language_of(page):
    language = re.search('<html lang="(..)">', page.text)[1]
    assert page.headers["Content-Language"] == language
    return language


@pytest.fixture
def ann(app, world):
    return Client(app, world.token(world.user("Ann")))


@pytest.mark.parametrize("typed", ["language cs", "language Czech", "language čeština"])
def test_the_command_sets_it_and_sends_the_current_mail_again(world, pseudo, turn, typed):
    mails = world.reply(turn, typed)
    assert reads(turn.to.partition("@")[0]) == "cs"
    assert any(disguised("end") in mail.text for mail in mails)


def test_an_unknown_language_is_refused_with_the_list(world, turn, ann, tmp_path):
    known = "en (English), cs (čeština) or de (Deutsch)"
    assert known in world.reply(turn, "language xx")[-1].text
    assert known in world.browser().submit("/language", language="xx").text
    game = {"scenario": "classic", "bots": 2, "language": "xx"}
    for answer in (ann.request("PATCH", "me", json={"language": "xx"}), ann.post("games", game)):
        assert (answer.status_code, answer.json["code"]) == (422, "unknown_language")
        assert known in answer.json["detail"]
    with pytest.raises(SettingsError, match="en or cs or de"):
        load_settings({"SEAPOST_HOME": str(tmp_path), "SEAPOST_LANGUAGE": "xx"})


def test_the_servers_language_holds_until_one_is_chosen(world, ann, configure):
    configure(language="de")
    assert ann.get("me").json["language"] == language_of(world.browser().get("/")) == "de"
    assert ann.request("PATCH", "me", json={"language": "cs"}).json["language"] == "cs"


def test_guests_who_have_no_language_get_the_games_or_the_hosts(ann):
    ann.request("PATCH", "me", json={"language": "cs"})
    ann.post("games", {"scenario": "classic", "invite": ["bob@example.org"], "bots": 1})
    ann.post("games", {"scenario": "classic", "invite": ["bob@example.org", "eve@example.org"], "language": "de"})
    assert [reads(name) for name in ("ann", "bob", "eve")] == ["cs", "cs", "de"]


def test_the_command_line_gives_guests_a_language(app, environ):
    seapost(environ, "game", "new", "classic", "bob@example.org", "--bots", "2", "--language", "de")
    assert reads("bob") == "de"


def test_pages_and_mail_follow_the_browser_until_one_is_chosen(world):
    browser = world.browser(world.user("Ann"))
    assert language_of(browser.get("/", headers=CZECH)) == reads("ann") == "cs"
    browser.submit("/language", language="de")
    assert language_of(world.browser(world.user("Ann")).get("/", headers=CZECH)) == reads("ann") == "de"


def test_only_the_first_clear_reply_counts_and_no_browser_undoes_it(world):
    user = db.session.get_one(User, world.user("Ann"))
    for language in (None, "de", "en"):
        follow_reply(user, language)
    db.session.commit()
    world.browser(user.id).get("/", headers=CZECH)
    assert reads("ann") == "de"


@pytest.mark.parametrize(("then", "path"), [("/scenarios", "/scenarios"), ("//example.org", "/")])
def test_a_visitor_who_is_signed_out_can_choose(world, then, path):
    browser = world.browser()
    assert browser.submit("/language", follow_redirects=False, language="de", then=then).location == path
    assert language_of(browser.get("/", headers=CZECH)) == "de"


def test_a_page_spells_its_examples_for_each_reader(world, pseudo):
    game_id, seats = world.game("Ann", "Bob")
    browser = world.browser(seats["red"])
    assert 'placeholder="city D4.12"' in browser.get(f"/games/{game_id}").text
    assert 'placeholder="city D4.12"' not in browser.get(f"/games/{game_id}", headers=CZECH).text


def test_the_dashboard_stays_english(world):
    assert language_of(world.browser(world.user("Ann", admin=True)).get("/admin/games", headers=CZECH)) == "en"


def test_an_invitation_offers_the_other_languages(world, pseudo):
    assert offers_of_other_languages("cs")[0] == "Would you rather read English? Reply with `language en`."
    assert [latin_lines(offer) for offer in offers_of_other_languages("en")] == [set(), set()]


def test_the_api_speaks_english_unless_the_request_asks(app, world, pseudo):
    game_id, seats = world.game("Ann", "Bob")
    red, path = Client(app, world.token(seats["red"])), f"games/{game_id}"
    red.request("PATCH", "me", json={"language": "de"})

    def words(**headers):
        def get(more):
            return red.get(path + more, headers=headers).json

        refusal = red.post(f"{path}/actions", {"commands": "end"}, headers=headers).json
        first = get("")["waiting"][0]["ask"], get("/events")["items"][0]["text"], get("/suggestions")["items"][0]["why"]
        return [*first, refusal["detail"], get("x")["detail"]]

    assert all(latin_lines(text, ["Ann", "Bob"]) for text in words())
    assert not any(latin_lines(text, ["Ann", "Bob"]) for text in words(**CZECH))
    english, czech = red.get(path), red.get(path, headers=CZECH)
    assert english.headers["ETag"] != czech.headers["ETag"] and "Accept-Language" in english.vary
    assert english.json["legal"] == czech.json["legal"] and czech.json["title"] == "Ann's game"


def test_a_repeated_request_gets_the_first_answer_and_says_its_language(app, world):
    game_id, seats = world.game("Ann", "Bob")
    red, key = Client(app, world.token(seats["red"])), {"Idempotency-Key": "a"}
    first, again = (
        red.post(f"games/{game_id}/actions", {"commands": "roll"}, headers=key | more) for more in (CZECH, {})
    )
    assert (again.json, again.headers["Content-Language"]) == (first.json, "cs")

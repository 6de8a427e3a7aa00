import html
import re

import pytest
from sqlalchemy import func, select

from service.accounts.users import user_at
from service.base.database import db
from service.base.runtime import settings
from service.delivery.inbox import IncomingMail
from service.delivery.mailbox import MailboxMail
from service.games.history.records import record_for
from service.games.models import Game
from service.mail.mailbox.auth import open_mailbox
from service.mail.mailbox.listing import MOST_MAILS
from service.mail.mailbox.views import NEWCOMER
from tests.service.web.test_past import SHORT, win

START = {"name": "Ann", "scenario": "new-shores", "bots": 2}


@pytest.fixture
def link(app):
    return open_mailbox(app)


@pytest.fixture
def browser(app, link):
    browser = app.test_client()
    browser.get(link)
    return browser


@pytest.fixture
def token(browser):
    return re.search(r'name="token" value="(\w+)"', browser.get("/mailbox/new").text)[1]


def count(model):
    return db.session.scalar(select(func.count()).select_from(model))


def newest_page(world, browser, reader=NEWCOMER):
    world.work()
    return browser.get("/mailbox/", query_string={"to": reader}, follow_redirects=True)


def test_it_is_off_until_it_is_opened(app):
    assert app.test_client().get("/mailbox/").status_code == 404


class TestWithAMailServer:
    @pytest.fixture
    def environ(self, environ):
        return environ | {"SEAPOST_SMTP_URL": "smtp://127.0.0.1:1"}

    def test_even_its_link_leads_nowhere(self, app, link):
        assert app.test_client().get(link).status_code == 404


@pytest.mark.parametrize("path", ["/", "/new", "/shelf", "/mails/1", "/mails/1/html", "/open/guess", "/open/é"])
def test_without_the_link_it_is_locked(app, link, path):
    response = app.test_client().get(f"/mailbox{path}")

    assert response.status_code == 403
    assert "Set-Cookie" not in response.headers


def test_the_link_sets_a_strict_cookie_that_a_new_start_outdates(app, link):
    browser = app.test_client()
    cookie = browser.get(link).headers["Set-Cookie"]

    assert "SameSite=Strict" in cookie and "HttpOnly" in cookie
    assert browser.get("/mailbox/").status_code == 200
    open_mailbox(app)
    assert browser.get("/mailbox/").status_code == 403


@pytest.mark.parametrize(
    "request_from", [{"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}, {"headers": {"Host": "localhost.example.org"}}]
)
def test_the_link_works_on_loopback_only(app, link, request_from):
    assert app.test_client().get(link, **request_from).status_code == 404


def test_only_a_post_from_its_own_page_acts(browser, token):
    browser.get("/mailbox/new", query_string=START | {"token": token})
    without_token = browser.post("/mailbox/new", data=START)
    other_port = browser.post("/mailbox/new", data=START | {"token": token}, headers={"Origin": "http://localhost:9"})

    assert (without_token.status_code, other_port.status_code) == (403, 403)
    assert count(Game) == 0


@pytest.mark.parametrize(
    ("change", "problem"),
    [({"scenario": "atlantis"}, "atlantis"), ({"bots": "many"}, "must be a number"), ({"bots": "4"}, "from 1 to 3")],
)
def test_a_game_that_cannot_start_says_why(browser, token, change, problem):
    response = browser.post("/mailbox/new", data=START | change | {"token": token})

    assert response.status_code == 422
    assert problem in response.text


def test_a_ready_made_reply_makes_the_move_through_the_inbox(world, browser, token):
    browser.post("/mailbox/new", data=START | {"token": token})
    page = newest_page(world, browser)
    commands = html.unescape(re.search(r'<button name="commands" value="([^"]+)"', page.text)[1])

    sent = browser.post(f"{page.request.path}/reply", data={"token": token, "commands": commands})
    assert "Waiting for the post" in browser.get(sent.location).text
    world.work()

    assert b"\r\n> Write your commands" in db.session.scalar(select(IncomingMail.raw))
    corner = commands.split()[1].rstrip(";")
    assert f"You settled at {corner}" in " ".join(world.new_mail(NEWCOMER)[-1].text.split())
    assert browser.get(sent.location, follow_redirects=True).request.path != page.request.path


def test_the_html_part_is_sandboxed_with_its_pictures_and_its_buttons_only_fill_in_the_box(world, browser, token):
    browser.post("/mailbox/new", data=START | {"token": token})
    part = browser.get(f"{newest_page(world, browser).request.path}/html")
    link, commands = map(html.unescape, re.search(r'href="([^"]+)"[^>]* data-reply="([^"]+)"', part.text).groups())

    policy = part.headers["Content-Security-Policy"]
    assert policy.startswith("sandbox") and "allow-scripts" not in policy
    assert 'src="data:image/png;base64,' in part.text and "cid:" not in part.text
    assert f">{commands}</textarea>" in browser.get(link).text
    assert count(IncomingMail) == 0


def test_each_player_has_an_inbox_and_what_they_wrote_stays_text(world, browser):
    world.game("Ann", "Bob", title="<b>Cove</b>")

    for reader, other in [("ann@example.org", "bob@example.org"), ("bob@example.org", "ann@example.org")]:
        page = newest_page(world, browser, reader).text
        assert f"to {reader}" in page and f">{other}</a>" in page
        assert "&lt;b&gt;Cove" in page and "<b>" not in page


def test_older_mail_is_a_page_away(world, browser):
    for number in range(MOST_MAILS + 1):
        raw = b"Subject: Old\r\n\r\nText"
        db.session.add(MailboxMail(recipient=NEWCOMER, subject=f"Mail {number}.", raw=raw, created_at=world.now))
    db.session.commit()

    page = newest_page(world, browser).text
    older = re.search(r'href="([^"]+)">Older mail', page)[1]

    assert "Mail 0." not in page
    assert "Mail 0." in browser.get(older).text


@pytest.mark.parametrize("path", ["/mails/99", f"/mails/{10**30}"])
def test_a_mail_that_is_not_there_is_not_found(browser, path):
    assert browser.get(f"/mailbox{path}").status_code == 404


def test_a_newcomer_is_offered_new_shores_first_and_no_map_that_the_bots_cannot_fill(browser):
    offered = re.findall(r'<option value="([^"]+)"', browser.get("/mailbox/new").text)
    assert offered[0] == "new-shores" and "wonders" in offered and "six-islands" not in offered


def test_a_second_new_game_keeps_the_name(world, browser, token):
    browser.post("/mailbox/new", data={**START, "token": token})
    assert 'name="name" value="Ann"' in browser.get("/mailbox/new").text
    browser.post("/mailbox/new", data={**START, "name": " ", "token": token})
    assert (user_at(NEWCOMER).name, count(Game)) == ("Ann", 2)


def test_plain_text_links_to_the_site_alone_and_the_record_can_be_opened(world, browser):
    game_id, seats = world.game("Alice", "Bob", source=SHORT)
    world.play(game_id, seats["red"], "say see https://example.org/<b>")
    win(world, game_id, seats)
    page = browser.get(newest_page(world, browser, world.address(seats["blue"])).request.path + "?text=1").text
    assert "https://example.org/&lt;b&gt;" in page
    links = re.findall(r'href="(http[^"]+)"', page)
    assert links == [f"{settings().url}/games/{game_id}{end}" for end in ("/review", "")]
    path = re.search(r'href="([^"]+/attachments/[^"]+)"', page)[1]
    assert browser.get(path).json == record_for(game_id, seats["blue"]).to_json()
    assert browser.get(path + "x").status_code == 404


def test_a_mail_that_comes_during_the_way_to_the_newest_is_the_one_that_opens(world, browser):
    _, seats = world.game("Alice", "Bob")
    address = world.address(seats["red"])
    [prompt] = world.new_mail(address)
    on_the_way = browser.get("/mailbox/", query_string={"to": address}).location
    world.reply(prompt, "help")
    opened = browser.get(on_the_way, follow_redirects=True).request.path
    assert opened == newest_page(world, browser, address).request.path != on_the_way.partition("?")[0]

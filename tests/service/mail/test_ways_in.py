"""The links of a public site's mail, as they arrive through a real SMTP server."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from service.delivery.suppressions import suppression_of
from service.games.lobby.creation import NewGame, create_game
from tests.sink import Sink
from tests.world import fresh_mail

SITE = "https://seapost.example.org"
BOB = "bob@example.org"


@pytest.fixture
def sink():
    sink = Sink()
    sink.start()
    yield sink
    sink.stop()


@pytest.fixture
def environ(environ, sink):
    return environ | {"SEAPOST_SMTP_URL": f"smtp://127.0.0.1:{sink.port}", "SEAPOST_URL": SITE}


def invite_bob(world):
    create_game(world.user("Alice"), NewGame("classic", [BOB], ["random"]))
    world.work()


def link_in(mail):
    [link] = re.findall(rf"{SITE}\S+", mail.text)
    assert f'href="{link}"' in mail.html
    return link


def test_an_invitation_leads_by_a_sign_in_to_the_game(world, sink):
    invite_bob(world)
    browser, game_page = world.browser(), link_in(sink.to(BOB)[0])
    [then] = parse_qs(urlsplit(browser.get(game_page).location).query)["then"]
    browser.submit("/signin", email=BOB, then=then)
    world.work()
    page = browser.open("POST", link_in(sink.to(BOB)[-1]), follow_redirects=True)
    assert SITE + page.request.path == game_page and "You are invited" in page.text


@pytest.mark.parametrize("way", ["https", "mailto"])
def test_either_way_to_unsubscribe_stops_the_next_invitation(world, sink, way):
    invite_bob(world)
    link = urlsplit(re.search(rf"<({way}:[^>]+)>", sink.to(BOB)[0].message["List-Unsubscribe"])[1])
    if way == "https":
        assert world.browser().open("POST", link.path, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    else:
        fields = parse_qs(link.query)
        world.deliver(fresh_mail(BOB, fields["body"][0], fields["subject"][0], to=link.path))
    invite_bob(world)
    assert [mail.kind for mail in sink.to(BOB)].count("invite") == 1
    assert suppression_of(BOB).why == "asked"

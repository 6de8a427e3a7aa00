"""Strangers and a league, by mail against a running `seapost up`, and their pages in a real browser."""

import re
import signal
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.journeys.chromium import PHONE, chromium_on, expect_accessible
from tests.service.opponents.conftest import Town
from tests.world import fresh_mail

pytestmark = pytest.mark.slow

MOST_MAILS = 3000


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, site):
    if request.param == "sqlite":
        yield
        return
    with request.getfixturevalue("postgres").database() as url:
        site.set(database_url=url)
        yield
        site.close()


def test_six_strangers_find_games_finish_them_and_see_their_ratings(site, sink):
    strangers = [f"stranger{number}@example.org" for number in range(6)]
    site.set(open_signup="on", sweep_seconds=1)
    site.start("up")
    for address in strangers:
        site.send(fresh_mail(address, "Please find me a game of classic, brisk."))

    changes, records, games = {}, {}, set()
    for _ in range(MOST_MAILS):
        mail = sink.next_mail()
        assert set(re.findall(r"stranger\d@", mail.text)) <= {mail.to.partition("@")[0] + "@"}
        if mail.kind == "result":
            games.add(mail.message["X-Seapost-Game"])
            changes[mail.to] = re.search(r"Your rating (?:goes from 1500 to|stays at) (\d+)", mail.text)[1]
            site.send(mail.answer("rating"))
        elif found := re.search(r"Your rating is (\d+)", mail.text):
            records[mail.to] = found[1]
        elif mail.ready_made:
            site.send(mail.answer(mail.ready_made[0]))
        if len(records) == len(strangers):
            break
    assert records == changes and len(games) == 2 and min(map(int, records.values())) < 1500


def test_a_league_of_ten_runs_to_its_final_standings_through_a_restart(site, sink, either_database):
    maker, *guests = people = [f"member{number}@example.org" for number in range(10)]
    site.set(sweep_seconds=1)
    [up] = site.start("up")
    site.prepare("user", "add", maker)
    site.send(fresh_mail(maker, "new league Winter Cup, classic, 3 games, with\n" + "\n".join(guests)))

    finals, has_restarted = {}, False
    for _ in range(MOST_MAILS):
        mail = sink.next_mail()
        if mail.subject.startswith("Final standings"):
            finals[mail.to] = mail
        elif mail.subject.startswith("Standings") and not has_restarted:
            up.stop(signal.SIGKILL)
            site.start("up")
            has_restarted = True
        elif mail.ready_made:  # each resigns at their first turn, so that eight games take little time
            site.send(mail.answer("resign" if mail.kind == "turn" else mail.ready_made[0]))
        if len(finals) == len(people):
            break

    lines = re.findall(r"won (\d) of (\d)", finals[maker].text)
    assert has_restarted and [played for _, played in lines] == ["3"] * 10
    assert sum(int(wins) for wins, _ in lines) == 8 and finals[maker].ready_made[0].startswith("next season")


def test_a_seek_a_league_and_a_profile_on_a_phone(app, site, world, environ):
    world.now = datetime.now(UTC)
    town = Town(app, world)
    for players in (("Ann", "Bob", "Cy"), ("Bob", "Ann")):
        town.result(*players)
    site.set(home=environ["SEAPOST_HOME"])
    site.start("web")
    with chromium_on(site) as chromium:
        page = chromium.page("ann@example.org", PHONE)

        def tap(name, role="button"):
            page.get_by_role(role, name=name).first.click()
            page.wait_for_load_state()
            expect_accessible(page)

        tap("Opponents", "link")
        page.get_by_label("Players at a table").select_option("6")
        page.get_by_label("Map").select_option("classic")
        tap("Find me a game")
        expect(page.get_by_role("alert")).to_contain_text("2 to 4 players")
        chromium.forgive(422)
        page.get_by_label("Players at a table").select_option("4")
        tap("Find me a game")
        expect(page.get_by_text("4 players")).to_be_visible()
        tap("Withdraw")

        tap("Ratings", "link")
        tap("Bob", "link")
        expect(page.get_by_role("img", name="The rating, game by game")).to_be_visible()

        tap("Opponents", "link")
        tap("New league", "link")
        page.get_by_label("Name").fill("<b>Cup</b>")
        page.get_by_label("Invite by mail").fill("bob@example.org\nCy <cy@example.org>, di@example.org")
        tap("Send the invitations")
        for name in ("Bob", "Cy"):
            town.client(name).post("leagues/1/join")
        tap("Start with those who have joined")
        expect(page.get_by_role("heading", name="<b>Cup</b>")).to_be_visible()
        expect(page.get_by_role("row")).to_have_count(4)

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.chromium import PHONE, chromium_on, expect_accessible

pytestmark = pytest.mark.slow

PAGES = ["/", "/games/new", "/games/new?scenario=oceans", "/settings", "/settings/delete", "/scenarios"]
PAGES += ["/scenarios/wonders", "/scenarios/upload", "/scenarios/new"]


@pytest.fixture
def chromium(site):
    site.start("up")
    site.prepare("user", "add", "alice@example.org")
    with chromium_on(site) as chromium:
        yield chromium


def choose(page, *brushes):
    for words in brushes:
        page.locator(".painting label:visible").get_by_text(words, exact=True).click()


def place(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_scenario_is_drawn_and_a_game_started_on_it(chromium):
    page = chromium.page("alice@example.org")
    page.goto("/scenarios/new")
    source = page.get_by_label("The file, as TOML")
    source.fill("# Mine\n" + source.input_value().replace("wood5", "lava5"))
    expect(page.locator("#verdict")).to_contain_text("Unknown terrain")
    choose(page, "wood")
    place(page, "B2, unreadable").click()
    expect(page.locator("#verdict")).to_contain_text("Fit to play")

    page.get_by_role("button", name="Add column").click()
    expect(place(page, "C8, sea")).to_be_visible()
    choose(page, "gold")
    place(page, "C7, sea").drag_to(place(page, "D7, sea"))
    expect(source).to_have_value(re.compile(r"gold\d+.*\n.*gold\d+"))
    choose(page, "Number", "12")
    page.locator("[data-at=C6]").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(place(page, "C7, gold 12")).to_be_focused()
    choose(page, "Harbour", "2:1 ore")
    place(page, "B2.11, coast").click()
    expect(place(page, "B2.11, harbour 2:1 ore")).to_be_visible()
    choose(page, "no harbour")
    place(page, "B2.11, harbour 2:1 ore").click()
    page.get_by_role("button", name="Undo").click()

    page.get_by_label("Island bonus").check()
    page.get_by_role("group", name="Island bonus").get_by_label("Points").fill("3")
    page.get_by_label("Name", exact=True).fill("Gold Rock")
    page.get_by_role("button", name="Let bots play it").click()
    expect(page.locator("#report")).to_contain_text("Wins by seat")
    expect_accessible(page)
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_role("heading", name="Gold Rock")).to_be_visible()
    expect_accessible(page)
    saved = page.request.get(f"{page.url}/scenario.toml").text()
    assert all(part in saved for part in ("# Mine", "gold12", 'trade = "ore"', "[twists.island_bonus]\npoints = 3"))
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_label("Bots", exact=True).select_option("1")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url(re.compile(r"/games/\w{12}$"))
    page.goto("/")
    expect(page.locator(".games")).to_contain_text("Gold Rock")
    expect_accessible(page)


def test_each_page_is_accessible_on_a_phone_in_the_dark(chromium):
    for email, paths in ((None, ["/", "/signin"]), ("alice@example.org", PAGES)):
        page = chromium.page(email, PHONE, color_scheme="dark")
        for path in paths:
            assert page.goto(path).ok
            expect_accessible(page)

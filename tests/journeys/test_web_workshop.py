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


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tick(page, twist):
    page.get_by_role("checkbox", name=twist, exact=True).check()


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

    tick(page, "Island bonus")
    page.get_by_role("group", name="Island bonus").get_by_label("Points").fill("3")
    page.get_by_label("Name", exact=True).fill("Gold Rock")
    page.get_by_role("button", name="Let bots play it").click()
    expect(page.locator("#report")).to_contain_text("Wins by seat")
    tick(page, "Cloth")
    expect(page.locator("#report")).to_be_empty()
    page.get_by_role("group", name="Cloth").get_by_role("button", name="Place on the map").click()
    place(page, "E6.6").click()
    expect(page.get_by_role("img", name="E6.6, village")).to_be_visible()
    expect_accessible(page)
    press(page, "Save")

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


def test_nothing_that_is_typed_on_a_phone_is_lost(chromium):
    page = chromium.page("alice@example.org", PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/scenarios/new")
    source, notice = page.get_by_label("The file, as TOML"), page.get_by_role("alert")
    harbours, points = page.get_by_label("Harbours", exact=True), page.get_by_label("Points", exact=True)

    # Undo takes back typing as one step, and Redo returns it.
    place(page, "A1, sea").click()
    expect(place(page, "A1, sea")).to_have_count(0)
    source.fill("# By hand\n" + source.input_value())
    press(page, "Undo")
    expect(source).to_have_value(re.compile(r"^name.*\nbrick", re.S))
    press(page, "Redo")
    expect(source).to_have_value(re.compile("^# By hand"))

    # A field that cannot be read stops the save, and outlives a tick and a reload.
    harbours.fill("ore = 1 wool = 1")
    tick(page, "Dice deck")
    press(page, "Save")
    expect(notice).to_contain_text("Nothing is saved")
    expect(harbours).to_be_focused()
    expect(page.get_by_text("Check its quotes, commas and brackets")).to_be_in_viewport()
    page.reload()
    expect(notice).to_contain_text("restored")
    expect(harbours).to_have_value("ore = 1 wool = 1")
    harbours.fill("ore = 1, wool = 1")

    # A problem stands beside its field, and its line is marked.
    points.fill("99")
    points.press("Tab")
    expect(page.locator("#keys").get_by_text("99 points cannot be reached")).to_be_in_viewport()
    page.get_by_role("link", name="1 problem").click()
    press(page, "Line 5")
    expect(page.locator("#gutter mark").first).to_have_text("5")
    assert source.evaluate("text => text.value.slice(text.selectionStart, text.selectionEnd)") == "points = 99"

    page.context.set_offline(True)
    page.get_by_label("Name", exact=True).fill("Far Rock")
    place(page, "A2, sea").click()
    press(page, "Save")
    expect(notice).to_contain_text("did not answer")
    page.context.set_offline(False)

    other = page.context.new_page()
    other.goto("/")
    other.get_by_role("button", name="Sign out").click()
    other.wait_for_load_state()
    press(page, "Save")
    expect(notice).to_contain_text("You are signed out")
    other.goto("/signin/" + chromium.site.prepare("user", "link", "alice@example.org").rpartition("/signin/")[2])
    other.get_by_role("button", name="Sign in").click()
    other.wait_for_url(lambda url: "/signin/" not in url)
    press(page, "Save")
    expect(page.get_by_text("saved as a draft")).to_be_visible()

    page.get_by_role("link", name="Scenarios").click()
    page.get_by_role("link", name="Far Rock").click()
    expect(place(page, "A2, sea")).to_have_count(0)
    assert all(part in source.input_value() for part in ("# By hand", "ore = 1, wool = 1", "dice_deck", "= 99"))

    page.get_by_role("link", name="Scenarios").click()
    page.get_by_role("searchbox").fill("fortress")
    press(page, "Search")
    expect(page.get_by_role("link", name="Cloth Trade")).to_have_count(0)
    expect(page.get_by_text("Arm your ships").first).to_be_visible()
    chromium.forgive(400)
    chromium.errors[:] = [error for error in chromium.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_each_page_is_accessible_on_a_phone_in_the_dark(chromium):
    for email, paths in ((None, ["/", "/signin"]), ("alice@example.org", PAGES)):
        page = chromium.page(email, PHONE, color_scheme="dark")
        for path in paths:
            assert page.goto(path).ok
            expect_accessible(page)

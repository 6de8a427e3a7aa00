"""Playing at the web table, in a real browser. The test's `world` shares the site's database, to load the dice."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from rules import Cards
from service.base.database import db
from tests.journeys.chromium import PHONE, chromium_on, expect_accessible
from tests.service.web.test_past import SHORT, win
from tests.world import COVE

pytestmark = pytest.mark.slow

# The cove, with a ship of red's that can move, a pirate, and a wonder that red can claim.
VOYAGE = (
    COVE.replace('roads = ["B2.5"]', 'roads = ["B2.5"]\nships = ["B2.3"]')
    + '[twists.pirate]\nat = "A5"\n[twists.wonders.tower]\ncost = { wool = 1 }\nneeds = { route = 1 }\n'
)
WHITES_CARDS = "hand = { brick = 2 }\ndevelopment = { monopoly = 1 }"


@pytest.fixture
def chromium(site, world, environ):
    world.now = datetime.now(UTC)
    site.set(home=environ["SEAPOST_HOME"])
    site.start("up")
    with chromium_on(site) as chromium:
        yield chromium


def sit_down(chromium, world, game_id, user_id, **options):
    address = world.address(user_id)
    db.session.rollback()
    page = chromium.page(address, **options)
    page.goto(f"/games/{game_id}")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap(page, place):
    page.locator(f'.spot[data-place="{place}"]').click()


def confirm(page, logged):
    press(page, "Confirm")
    expect(page.locator("#answer")).to_contain_text(logged)


def pinch_open(page):
    page.locator("#sea").scroll_into_view_if_needed()
    box, devtools = page.locator("#sea").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, gap in (("touchStart", 20), ("touchMove", 40), ("touchMove", 80)):
        fingers = [{"x": x - gap, "y": y, "id": 0}, {"x": x + gap, "y": y, "id": 1}]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_game_with_bots_is_started_and_set_up_by_pointing(chromium, world):
    world.user("Alice")
    page = chromium.page("alice@example.org", PHONE, has_touch=True)
    page.goto("/games/new?scenario=new-shores")
    page.get_by_label("Bots", exact=True).select_option("2")
    press(page, "Start the game")

    for _ in range(2):
        page.get_by_role("button", name=re.compile("^Settle: ")).first.tap()
        expect_accessible(page)
        confirm(page, "You settled")
        press(page, "Road")
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(page.locator("#answer")).to_contain_text("road at")
    expect(page.locator("#log")).to_contain_text("began turn 1")

    whole = page.locator("#chart").get_attribute("viewBox")
    press(page, "Zoom in")
    zoomed = page.locator("#chart").get_attribute("viewBox")
    page.locator("#sea").press("ArrowLeft")
    assert len({whole, zoomed, page.locator("#chart").get_attribute("viewBox")}) == 3
    press(page, "Fit the whole board")
    page.locator("#sea").hover()
    page.mouse.wheel(0, -100)
    expect(page.locator("#chart")).not_to_have_attribute("viewBox", whole)
    press(page, "Fit the whole board")
    pinch_open(page)
    expect(page.locator("#chart")).not_to_have_attribute("viewBox", whole)
    page.locator("#sea").press("0")
    expect(page.locator("#chart")).to_have_attribute("viewBox", whole)


def test_turns_with_a_ship_move_trades_a_seven_and_twists_are_played_by_pointing(chromium, world):
    game_id, seats = world.game("Alice", "Bob", source=VOYAGE)
    world.give(game_id, red=Cards(wood=6, brick=1, wool=2), blue=Cards(ore=6, grain=3))
    world.load_dice(game_id, 2, 7, 2)
    red = sit_down(chromium, world, game_id, seats["red"])
    blue = sit_down(chromium, world, game_id, seats["blue"], viewport=PHONE, color_scheme="dark")
    blue.get_by_label("Say something").fill("Half a tho")

    red.get_by_role("button", name="Roll the dice").dblclick()
    expect(red.locator("#answer")).to_contain_text("You rolled 2")
    tap(red, "B2.3")
    tap(red, "B3.7")
    confirm(red, "B3.7")
    press(red, "Undo")
    expect(red.locator("#answer")).to_contain_text("You took back move B2.3 to B3.7")

    press(red, "Trade with the bank")
    press(red, "1 grain")
    confirm(red, "1 grain")
    press(red, "Claim")
    confirm(red, "tower")
    press(red, "Build wonder")
    expect(red.locator("#picker")).to_contain_text("Costs 1 wool")
    expect_accessible(red)
    confirm(red, "tower")

    red.get_by_text("Offer a trade", exact=True).click()
    press(red, "You give: more wood")
    press(red, "You get: more ore")
    press(red, "Make the offer")
    expect(blue.get_by_role("button", name="Accept offer 1")).to_be_visible()
    expect(blue.get_by_label("Say something")).to_have_value("Half a tho")
    expect(blue.get_by_label("Say something")).to_be_focused()
    press(blue, "Accept offer 1")
    expect(red.locator(".hand .ore")).to_contain_text("1 ore")
    press(red, "End turn")

    expect(blue.locator("#status")).to_contain_text("discard 4")
    expect(blue.get_by_role("button", name="Discard", exact=True)).to_be_disabled()
    for _ in range(4):
        press(blue, "Choose 4: more ore")
    expect_accessible(blue)
    press(blue, "Discard")
    blue.get_by_role("button", name=re.compile("^Pirate: B3")).click()
    confirm(blue, "stole")
    press(blue, "End turn")

    expect(red.locator("#status")).to_contain_text("roll")
    press(red, "Play knight")
    confirm(red, "knight")
    tap(red, "D1")
    confirm(red, "stole")

    blue.locator("#orders > summary").click()
    press(blue, "Plan: city")
    tap(blue, "D1.8")
    confirm(blue, "your order 1")
    blue.get_by_role("switch", name="Take gold").click()
    expect(blue.get_by_role("switch", name="Take gold")).to_be_checked()
    expect_accessible(blue)


def test_a_victim_gold_a_card_and_a_suggestion_are_chosen_on_a_phone(chromium, world):
    source = COVE.replace('["B1.10"]', '["D1.12", "B4.6"]').replace("hand = { brick = 2 }", WHITES_CARDS)
    game_id, seats = world.game("Alice", "Bob", "Carol", source=source)
    world.load_dice(game_id, 2, 2, 4)
    red = sit_down(chromium, world, game_id, seats["red"], viewport=PHONE)
    press(red, "Play knight")
    confirm(red, "knight")
    tap(red, "D1")
    red.locator("#picker").get_by_role("button", name="(blue)").click()
    confirm(red, "stole")
    world.play(game_id, seats["red"], "roll; end")
    world.play(game_id, seats["blue"], "end")

    white = sit_down(chromium, world, game_id, seats["white"], viewport=PHONE)
    press(white, "Roll the dice")
    press(white, "Choose 1: more wool")
    press(white, "Take gold")
    expect(white.locator(".hand .wool")).to_contain_text("1 wool")
    press(white, "Play monopoly")
    press(white, "wood")
    confirm(white, "2 wood")
    white.get_by_text("Suggestions").click()
    white.locator("#suggestions button").last.click()
    confirm(white, "ended")


def test_only_a_stale_move_is_refused_and_resigning_asks_first(chromium, world):
    game_id, seats = world.rolled_game()
    red = sit_down(chromium, world, game_id, seats["red"])
    red.route("**/version?after=*", lambda route: route.fulfill(json={"version": route.request.url.split("=")[1]}))
    red.reload()  # so that no request from before is still held
    world.play(game_id, seats["blue"], "offer 1 ore for 1 wood")

    press(red, "End turn")
    expect(red.locator("#answer")).to_contain_text("The game had moved on")
    world.play(game_id, seats["white"], "say Take it")
    press(red, "Accept offer 1")
    expect(red.locator("#answer")).to_contain_text("You accepted offer 1")

    red.get_by_text("Away, pause or leave").click()
    press(red, "Resign")
    press(red, "Yes, I am sure")
    expect(red.locator("#scores")).to_contain_text("resigned")


def test_a_phone_keeps_the_turn_in_view_and_stays_live_with_or_without_held_requests(chromium, world):
    game_id, seats = world.game("Alice", "Bob", source=VOYAGE)
    world.load_dice(game_id, 2, 2)
    other, _ = world.game(world.load(game_id).names["red"], scenario="new-shores", bots=["random"] * 2, title="Shores")
    red = sit_down(chromium, world, game_id, seats["red"], viewport={"width": 375, "height": 667})

    for button in ("Roll the dice", "End turn"):
        for part in (red.get_by_role("button", name=button), red.locator(".hand"), red.locator("#sea")):
            expect(part).to_be_in_viewport(ratio=1)
        if button == "Roll the dice":
            press(red, button)
    expect(red.locator(".hand svg")).to_have_count(5)

    with red.expect_response("**/version?after=*"):
        world.play(game_id, seats["blue"], "offer 1 ore for 1 wood")
    expect(red.get_by_role("button", name="Accept offer 1")).to_be_in_viewport()
    red.route("**/version?after=*", lambda route: route.fulfill(status=504))
    for words in ("Ahoy", "Still there?"):
        world.play(game_id, seats["blue"], f"say {words}")
        expect(red.locator("#talk")).to_contain_text(words)

    red.get_by_role("link", name="Next: Shores").click()
    red.wait_for_url(f"**/games/{other}")
    red.get_by_role("link", name="Games").click()
    expect(red.locator(".games img").first).not_to_have_js_property("naturalWidth", 0)
    expect_accessible(red)
    chromium.forgive(504)


def test_a_finished_game_is_stepped_through_and_played_again(chromium, world):
    game_id, seats = world.game("Alice", "Bob", source=SHORT)
    blue = sit_down(chromium, world, game_id, seats["blue"])
    win(world, game_id, seats)
    expect(blue.get_by_text("Passed.")).to_be_visible()
    expect_accessible(blue)

    blue.get_by_role("link", name="Look back").click()
    blue.get_by_role("link", name="The start").click()
    expect(blue.locator("#happened")).to_contain_text("Move 0")
    blue.keyboard.press("ArrowRight")
    expect(blue.locator("#happened")).to_contain_text("rolled")
    expect_accessible(blue)

    blue.get_by_role("link", name="Back to the table").click()
    blue.get_by_role("link", name="Review of the game").click()
    expect(blue.get_by_role("heading", name="Chances to win")).to_be_visible()
    expect_accessible(blue)

    blue.get_by_role("link", name="Back to the table").click()
    press(blue, "Rematch")
    expect(blue.locator("#lobby")).to_contain_text("Waiting for the others")
    expect_accessible(blue)


def test_the_command_box_asks_back_and_takes_a_letter_for_its_choice(chromium, world):
    game_id, seats = world.rolled_game()
    page = sit_down(chromium, world, game_id, seats["red"], viewport=PHONE)
    page.locator("#commands").fill("road B2.7; stop")
    page.locator("#commands").press("Enter")
    expect(page.locator("#answer button")).to_have_count(2)
    expect_accessible(page)
    page.locator("#answer [data-dismiss]").click()
    page.locator("#commands").fill("a")
    page.locator("#commands").press("Enter")
    expect(page.locator("#answer")).to_contain_text("You built a road at B2.7")

"""The four requests that a moderator gets every week, in a real browser. The test itself does the worker's jobs."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from service.base.database import db
from tests.journeys.chromium import PHONE, chromium_on, expect_accessible
from tests.service.web.admin.club import INSULT, bounce, reported_talk, time_out_red

pytestmark = pytest.mark.slow


@pytest.fixture
def page(site, world, environ):
    world.now = datetime.now(UTC)
    world.user("Ada", admin=True)
    site.set(home=environ["SEAPOST_HOME"], delay_prompts="off")  # since the test's clock stands still
    site.start("web")
    with chromium_on(site) as chromium:
        yield chromium.page("ada@example.org", PHONE)


def open_overview(page, world):
    world.now = datetime.now(UTC)
    page.goto("/admin")
    expect_accessible(page)


def tap(page, name, within=None):
    (within or page).get_by_role("link", name=name).first.click()
    page.wait_for_load_state()
    expect_accessible(page)


def look_up(page, name):
    page.get_by_label("Who wrote to you?").fill(name)
    page.get_by_role("button", name="Find").click()
    page.wait_for_url("**/people?*")
    tap(page, name, page.get_by_role("main"))


def carry_out(page, world, label, reason, *, confirm=False):
    page.get_by_label("Reason").fill(reason)
    if confirm:
        page.get_by_label("Yes, I am sure").check()
    page.get_by_role("button", name=label).click()
    expect(page.get_by_role("status")).to_be_visible()
    db.session.rollback()  # to see what the site's process wrote
    world.now = datetime.now(UTC)


def new_game(world, *, days_ago=0):
    world.now = datetime.now(UTC) - timedelta(days=days_ago)
    game_id, seats = world.rolled_game()
    loaded = world.load(game_id)
    return game_id, seats, loaded.names, loaded.game.title


def test_i_never_got_the_mail(page, world):
    _, seats, names, _ = new_game(world)
    bounce(world, seats["red"])
    world.new_mail(seats["red"])

    open_overview(page, world)
    look_up(page, names["red"])
    expect(page.get_by_text("hard-bounce: 550 5.1.1 No such user")).to_be_visible()
    tap(page, "Lift the suppression")
    carry_out(page, world, "Lift the suppression", "Their mailbox is mended.")

    assert "turn" in [mail.kind for mail in world.new_mail(seats["red"])]
    tap(page, "All to them")
    expect(page.get_by_role("listitem").filter(has_text="turn to").first).to_contain_text("sent")


def test_he_has_vanished(page, world):
    game_id, _, names, title = new_game(world)

    open_overview(page, world)
    look_up(page, names["red"])
    tap(page, title)
    tap(page, "Find a substitute", page.get_by_role("group", name=names["red"]))
    page.get_by_label("The substitute's address").fill("dora@example.org")
    carry_out(page, world, "Find a substitute", "No word for two weeks.", confirm=True)

    expect(page.get_by_role("group", name=names["red"])).to_contain_text("a bot plays")
    world.reply(world.new_mail("dora@example.org")[0], "join")
    assert world.load(game_id).player_at("red").user.email == "dora@example.org"


def test_i_was_in_hospital_give_me_my_turn_back(page, world):
    game_id, seats, names, title = new_game(world, days_ago=3)
    time_out_red(world, game_id)
    assert world.load(game_id).state.active == "blue"

    open_overview(page, world)
    look_up(page, names["red"])
    tap(page, title)
    tap(page, "Give the turn back", page.get_by_role("group", name=names["red"]))
    expect(page.get_by_text("This crosses a reveal.")).to_be_visible()
    carry_out(page, world, "Give the turn back", "They were in hospital.", confirm=True)

    loaded = world.load(game_id)
    assert (loaded.state.active, loaded.player_at("red").timeouts) == ("red", 0)
    assert any("They were in hospital." in mail.text for mail in world.new_mail(seats["blue"]))
    tap(page, "Its audit log")
    expect(page.get_by_text("They were in hospital.")).to_be_visible()


def test_she_is_being_abusive(page, world):
    game_id, seats, names, _ = new_game(world)
    reported_talk(world, game_id, seats["blue"], seats["red"])

    open_overview(page, world)
    tap(page, f"{names['red']} reports")
    tap(page, "Hide", page.get_by_role("listitem").filter(has_text=INSULT))
    carry_out(page, world, "Hide", "It is an insult.")
    tap(page, "Mute")
    carry_out(page, world, "Mute", "Insults at the table.")
    tap(page, "Resolve")
    carry_out(page, world, "Resolve", "The message is gone, and its writer is muted.")

    expect(page.get_by_text("No report waits.")).to_be_visible()
    assert any("its writer is muted" in mail.text for mail in world.new_mail(seats["red"]))
    assert any("muted you" in mail.subject for mail in world.new_mail(seats["blue"]))
    assert INSULT not in world.browser(seats["white"]).get(f"/games/{game_id}").text

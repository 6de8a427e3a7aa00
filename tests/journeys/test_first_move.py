"""A newcomer, in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from service.mail.mailbox.views import NEWCOMER
from tests.journeys.chromium import QUIET
from tests.journeys.harness import PATIENCE
from tests.programs import require_program

pytestmark = pytest.mark.slow


def test_a_newcomer_plays_by_mail_follows_its_links_and_is_told_of_a_restart(site):
    chromium = require_program("chromium")
    [up] = site.start("up")
    expect.set_options(timeout=PATIENCE * 1000)

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()
        page.set_viewport_size({"width": 375, "height": 700})
        errors = []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        mail = page.frame_locator("iframe")

        page.goto(up.wait_for(r"http\S+/mailbox/open/\S+")[0])
        page.get_by_role("button", name="Start a game against bots").click()
        expect(mail.locator("img").first).not_to_have_js_property("naturalWidth", 0)
        assert page.evaluate("document.documentElement.scrollWidth") == 375

        page.get_by_label("Or write your own").fill("setle A1.2")
        page.get_by_role("button", name="Send reply").click()
        expect(mail.locator("body")).to_contain_text("setle")

        for buttons in (mail.locator("[data-reply]"), page.locator(".ready-made button")):
            page.wait_for_load_state()
            expect(buttons.first).to_contain_text("settle")
            corner = page.locator(".ready-made code").first.inner_text().split()[1].rstrip(";")
            buttons.first.click()
            expect(mail.locator("body")).to_contain_text(f"You settled at {corner}")

        mailbox = page.url
        mail.get_by_role("link", name="Open the game's page").click()
        page.get_by_role("textbox").fill(NEWCOMER)
        page.get_by_role("textbox").press("Enter")
        page.wait_for_url("**/signin")
        page.goto(mailbox)
        page.get_by_role("link", name="Sign in to Seapost").click()
        mail.get_by_role("link", name="Sign in to Seapost").click()
        page.get_by_role("button", name="Sign in").click()
        expect(page.locator("#log")).to_contain_text(f"You settled at {corner}")
        assert errors == []

        page.goto(mailbox)
        up.stop()
        expect(page.get_by_text("Seapost cannot be reached")).to_be_visible()
        site.start("up")
        expect(page.get_by_text("Seapost was started again")).to_be_visible()

"""A real Chromium on a running site. A console error, which a breach of the content policy is too, fails the test."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.journeys.harness import PATIENCE
from tests.programs import require_program

QUIET = ["--disable-background-networking", "--disable-component-update"]
PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1360, "height": 900}


class Chromium:
    def __init__(self, site, browser):
        self.site = site
        self.browser = browser
        self.errors = []

    def page(self, email=None, viewport=DESKTOP, **options):
        """A tab with cookies of its own, signed in if `email` names an account. `options` are Playwright's."""
        page = self.browser.new_context(base_url=self.site.url, viewport=viewport, **options).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        if email:
            page.goto("/signin/" + self.site.prepare("user", "link", email).rpartition("/signin/")[2])
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url(lambda url: "/signin/" not in url)
        return page

    def forgive(self, status):
        """Chromium logs every answer with an error status, also one that the test asked for."""
        self.errors[:] = [error for error in self.errors if f"status of {status}" not in error]


@contextmanager
def chromium_on(site):
    program = require_program("chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        chromium = Chromium(site, playwright.chromium.launch(executable_path=program, args=QUIET))
        yield chromium
        assert chromium.errors == [], chromium.errors


def expect_accessible(page):
    """Axe finds nothing serious, and the page does not scroll sideways."""
    # Axe would fetch the style sheets anew, which the content policy may forbid.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert serious == [], "\n".join(serious)
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")

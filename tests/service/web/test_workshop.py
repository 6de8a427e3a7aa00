import html
import io
import re

import pytest

from service.scenarios.editing.edits import STARTER


@pytest.fixture
def browser(world):
    return world.browser(world.user("Alice"))


def upload(browser, text):
    return browser.submit("/scenarios/upload", False, file=(io.BytesIO(text.encode()), "map.toml"))


def editor_form(browser, page):
    """As a browser would send it."""
    text = browser.get(f"{page}/edit").text
    source = html.unescape(re.search(r'<textarea id="source".*?>\n(.*?)</textarea>', text, re.S)[1])
    return {"source": re.sub(r"\r?\n", "\r\n", source), "opened": re.search(r'"opened" value="(\w+)"', text)[1]}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_is_opened_and_saved_unchanged_loses_nothing(browser, line_end):
    text = f"\n# </textarea> & co\n{STARTER}\n\n".replace("\n", line_end)
    page = upload(browser, text).location
    assert "is saved" in browser.submit(f"{page}/edit", **editor_form(browser, page)).text
    assert browser.get(f"{page}/scenario.toml").text == text


def test_a_text_with_problems_is_not_saved_and_not_lost(browser):
    page = browser.submit("/scenarios/new", source=STARTER.replace("wood5", "lava5"))
    assert page.status_code == 422 and "Unknown terrain" in page.text and "lava5" in page.text


def test_an_older_tab_does_not_overwrite_a_newer_save_unasked(browser):
    page = upload(browser, STARTER).location
    form = editor_form(browser, page)
    browser.submit(f"{page}/edit", **form | {"source": STARTER + "# newer\n"})
    assert browser.submit(f"{page}/edit", **form).status_code == 409
    assert "# newer" in browser.get(f"{page}/scenario.toml").text


@pytest.mark.parametrize(
    "source", ["", "= =", 'map = ""', "map = 3", 'twists = 1\nharbours = 2\npool = [1]\nmap = "x"']
)
def test_any_text_gets_a_verdict(browser, source):
    answer = browser.submit("/scenarios/editor/step", source=source, edit='{"do": "grow", "rows": 1, "columns": 1}')
    assert "findings bad" in answer.json["parts"]["verdict"]


def test_others_see_a_scenario_only_once_it_is_shared_and_can_copy_but_not_edit_it(world, browser):
    page, bob = upload(browser, STARTER).location, world.browser(world.user("Bob"))
    assert {bob.get(page + part).status_code for part in ("", "/board.svg", "/scenario.toml")} == {404}
    browser.submit(f"{page}/share", visibility="public")
    assert page in world.browser().get("/scenarios").text and "/report?scenario=" in bob.get(page).text
    assert bob.get(f"{page}/edit").status_code == bob.submit(f"{page}/delete").status_code == 403
    assert "Edit a scenario" in bob.submit(f"{page}/copy").text


def test_a_picture_is_not_sent_twice(browser):
    tag = browser.get("/scenarios/classic/board.svg").headers["ETag"]
    assert browser.get("/scenarios/classic/board.svg", headers={"If-None-Match": tag}).status_code == 304


def test_a_refused_upload_names_its_problems(browser):
    page = upload(browser, STARTER.replace("points = 10", ""))
    assert page.status_code == 422 and "<code>points</code> is missing" in page.text

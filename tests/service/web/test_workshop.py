import html
import io
import re

import pytest

from service.scenarios.editing.edits import STARTER
from service.scenarios.uploads import unpublish_scenario

BROKEN = STARTER.replace("wood5", "lava5")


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


def test_a_text_with_problems_is_kept_as_a_draft_that_only_its_author_finds(world, browser):
    editor = browser.submit("/scenarios/new", False, source=BROKEN).location
    page, bob = editor.removesuffix("/edit"), world.browser(world.user("Bob"))
    assert all(words in browser.get(editor).text for words in ("saved as a draft", "Unknown terrain", "lava5"))
    assert editor in browser.get("/scenarios").text and page not in browser.get("/games/new").text
    assert bob.get(editor).status_code == browser.submit(f"{page}/share", visibility="public").status_code == 404
    assert "is saved" in browser.submit(editor, source=STARTER).text
    assert "Your drafts" not in browser.get("/scenarios").text


def test_a_draft_leaves_the_shared_text_as_it_was_and_can_be_discarded(world, browser):
    page = upload(browser, STARTER).location
    browser.submit(f"{page}/share", visibility="public")
    browser.submit(f"{page}/edit", source=BROKEN)
    assert world.browser().get(f"{page}/scenario.toml").text == STARTER and "lava5" in browser.get(f"{page}/edit").text
    browser.submit(f"{page}/discard")
    assert editor_form(browser, page)["source"].split() == STARTER.split()


@pytest.mark.parametrize("source", ["", "= =", 'name = "\\u0000"'])
def test_any_text_can_be_a_draft_and_goes_when_it_is_discarded(browser, source):
    editor = browser.submit("/scenarios/new", False, source=source).location
    assert editor_form(browser, editor.removesuffix("/edit"))["source"] == source
    assert "A scenario with no name" in browser.get("/scenarios").text
    browser.submit(editor.replace("/edit", "/discard"))
    assert browser.get(editor).status_code == 404


def test_a_save_that_is_refused_gives_the_text_back(browser):
    page = browser.submit("/scenarios/new", source=BROKEN + "#" * 200_000)
    assert page.status_code == 422 and "at most 200,000" in page.text and "lava5" in page.text


@pytest.mark.parametrize(
    ("source", "control"),
    [
        (BROKEN, "map"),
        (STARTER.replace("points = 10", "points = 99"), "points"),
        (STARTER + "[pool]\nharbors = { lava = 1 }", "pool.harbours"),
        (STARTER + "[twists.fog]", "twists.fog"),
    ],
)
def test_a_finding_is_put_beside_what_it_is_about(browser, source, control):
    answer = browser.submit("/scenarios/editor/step", source=source).json
    assert list(answer["findings"]) == [control]
    assert control == "map" or f'data-control="{control}"' in answer["parts"]["keys"]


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


def test_an_unpublished_scenario_does_not_return_by_a_copy_an_upload_or_an_edit(world, browser):
    rude = STARTER.replace("My Island", "Rude Rock")
    page, decoy = upload(browser, rude).location, upload(browser, STARTER).location
    browser.submit(f"{decoy}/share", visibility="public")
    unpublish_scenario(page.rpartition("/")[2])
    assert "A moderator has made this scenario private" in browser.get(page).text

    copy = browser.submit(f"{page}/copy", False).location.removesuffix("/edit")
    browser.submit(f"{copy}/edit", source=rude.replace("Rock", "Rock 2"))
    browser.submit(f"{page}/delete")
    again = upload(browser, f"# new\n{rude}").location
    assert {browser.submit(f"{each}/share", visibility="public").status_code for each in (copy, again)} == {403}
    assert browser.submit(f"{decoy}/edit", source=rude).status_code == 403
    assert "Rude" not in world.browser().get("/scenarios").text


@pytest.mark.parametrize(
    ("query", "found"),
    [("ZRALOCI alice", ["Žraločí"]), ("cloth", ["Cloth Trade"]), ("pirate fleet", ["Pirate Islands"]), ("%", [])],
)
def test_the_gallery_is_searched_by_name_author_and_twist(world, browser, query, found):
    browser.submit(upload(browser, STARTER.replace("My Island", "Žraločí")).location + "/share", visibility="public")
    page = world.browser().get("/scenarios", query_string={"q": query}).text
    assert re.findall(r'<h3><a href="(?![^"]*-large)[^"]*">(.*?)</a>', page) == found
    assert ("No scenario matches" in page) == (not found)


@pytest.mark.parametrize(
    ("slug", "rule"), [("cloth-trade", "Set-up has 3 rounds"), ("greater-catan", "Each seat has 8 cities, not 4.")]
)
def test_a_scenarios_page_names_the_rules_that_are_no_twist(browser, slug, rule):
    assert rule in browser.get(f"/scenarios/{slug}").text

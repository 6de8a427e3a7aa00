"""The editor. The browser holds only the text; each edit sends it here, and gets the next text and its picture."""

import json
from typing import Any

from flask import get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules.board.board import NUMBERS
from rules.state.message import Message
from service.base.errors import Conflict, Failure, Invalid
from service.base.templating import words
from service.base.tokens import digest_of
from service.scenarios import uploads
from service.scenarios.catalogue import own_upload
from service.scenarios.checking import check_source
from service.scenarios.editing.cells import terrains
from service.scenarios.editing.document import with_line_ends_of
from service.scenarios.editing.edits import STARTER, edited
from service.scenarios.editing.harbours import TRADES
from service.scenarios.editing.sketch import sketch_of
from service.scenarios.playtest import DEFAULT_GAMES
from service.web.site.forms import once
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member

editor = Pages("editor", url_prefix="/scenarios")

_CHANGED_ELSEWHERE = Message(
    "This scenario was changed elsewhere after you opened it. Save again to replace that with your text."
)


@editor.route("/new", methods=["GET", "POST"], defaults={"slug": None})
@editor.route("/<slug>/edit", methods=["GET", "POST"])
def edit(slug: str | None) -> ResponseReturnValue:
    stored = own_upload(slug, member().id).source if slug else STARTER
    if request.method != "POST":
        return _page(stored, stored, slug)
    source = with_line_ends_of(stored, request.form.get("source", ""))
    if source != stored and request.form.get("opened", digest_of(stored)) != digest_of(stored):
        return _page(source, stored, slug, _CHANGED_ELSEWHERE), 409
    try:
        return redirect(_save(source, slug), 303)
    except (Invalid, Conflict) as failure:
        unfit = Message("It is not saved yet: mend what the check names.")
        problem = unfit if "problems" in failure.details else failure.sentence
        return _page(source, stored, slug, problem), failure.status


def _save(source: str, slug: str | None) -> str:
    user_id, scenario = member().id, check_source(source).fit_scenario()
    if slug:
        page = url_for("gallery.show", slug=uploads.change_scenario(user_id, slug, scenario).slug)
    else:
        page = once(lambda: url_for("gallery.show", slug=uploads.upload_scenario(user_id, scenario).slug))
    flash_message(Message("The scenario is saved."))
    return page


def _page(source: str, stored: str, slug: str | None, problem: Message | None = None) -> str:
    return render_template(
        "web/workshop/editor.html",
        source=source,
        opened=digest_of(stored),
        slug=slug,
        problem=problem,
        parts=_parts(source),
        brushes={"terrain": terrains(), "number": NUMBERS, "harbour": TRADES},
    )


@editor.post("/editor/step")
def step() -> dict[str, Any]:
    """Applies the edit, if one comes along, and checks the text."""
    source, refusal = _typed_source(), None
    if "edit" in request.form:
        try:
            source = edited(source, _edit())
        except Invalid as failure:
            refusal = words(failure.sentence)
    return {"source": source, "refusal": refusal, "parts": _parts(source)}


@editor.post("/editor/playtest")
def playtest() -> dict[str, Any]:
    try:
        scenario = check_source(_typed_source()).fit_scenario()
        return {"lines": list(map(words, uploads.playtest_for(member().id, scenario, DEFAULT_GAMES).messages()))}
    except Failure as failure:
        unfit = Message("Mend what the check names first.")
        return {"lines": [words(unfit if "problems" in failure.details else failure.sentence)]}


def _typed_source() -> str:
    return with_line_ends_of("", request.form.get("source", ""))


def _edit() -> Any:
    try:
        return json.loads(request.form["edit"])
    except (ValueError, RecursionError):
        raise Invalid("bad_edit", "The edit is not JSON.") from None


def _parts(source: str) -> dict[str, str]:
    """The pieces of the page that follow the text, by their ids. An unreadable text has only its verdict."""
    parts = {"verdict": get_template_attribute("web/workshop/panels.html", "verdict")(check_source(source))}
    try:
        sketch = sketch_of(source)
    except Invalid:
        return parts
    return parts | {
        name: get_template_attribute("web/workshop/panels.html", name)(sketch) for name in ("canvas", "keys")
    }

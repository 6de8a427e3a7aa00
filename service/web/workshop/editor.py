"""The editor. The browser holds only the text; each edit sends it here, and gets the next text and its picture."""

import json
from typing import Any

from flask import get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from rules.board.board import NUMBERS
from rules.state.message import Message
from service.base.errors import Conflict, Failure, Invalid
from service.base.templating import words
from service.base.tokens import digest_of
from service.scenarios import uploads
from service.scenarios.checking import check_source
from service.scenarios.drafts import keep_draft, latest_text
from service.scenarios.editing.cells import terrains
from service.scenarios.editing.document import with_line_ends_of
from service.scenarios.editing.edits import STARTER, edited
from service.scenarios.editing.harbours import TRADES
from service.scenarios.editing.sketch import sketch_of
from service.scenarios.playtest import DEFAULT_GAMES
from service.web.site.forms import once
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member
from service.web.workshop.findings import by_control, findings_of

editor = Pages("editor", url_prefix="/scenarios")

_CHANGED_ELSEWHERE = Message(
    "This scenario was changed elsewhere after you opened it. Save again to replace that with your text."
)
_KEPT_AS_DRAFT = Message(
    "Your text is saved as a draft, which only you can see. It can be played once you mend what the check names."
)


@editor.route("/new", methods=["GET", "POST"], defaults={"slug": None})
@editor.route("/<slug>/edit", methods=["GET", "POST"])
def edit(slug: str | None) -> ResponseReturnValue:
    """The script asks for JSON, so that the page, with all that it holds, outlives a refusal."""
    if request.method != "POST":
        stored = _stored(slug)
        return _page(stored, digest_of(stored), slug)
    wants_json = request.accept_mimetypes.best == "application/json"
    source, opened = request.form.get("source", ""), request.form.get("opened", "")
    try:
        stored = _stored(slug)
        source = with_line_ends_of(stored, source)
        if slug and source != stored and opened not in ("", digest_of(stored)):
            opened = digest_of(stored)
            raise Conflict("changed_elsewhere", _CHANGED_ELSEWHERE)
        page = _save(source, slug)
    except Failure as failure:
        if wants_json:
            return {"refusal": words(failure.sentence), "opened": opened}
        return _page(source, opened, slug, failure.sentence), failure.status
    return {"page": page} if wants_json else redirect(page, 303)


def _stored(slug: str | None) -> str:
    if slug:
        return latest_text(slug, member().id)
    return STARTER.replace("My Island", words(Message("My Island")))


def _save(source: str, slug: str | None) -> str:
    """Returns the page to go to."""
    user_id, scenario = member().id, check_source(source).scenario

    def store() -> str:
        if scenario is None:
            return url_for(".edit", slug=keep_draft(user_id, slug, source))
        listed = (
            uploads.change_scenario(user_id, slug, scenario) if slug else uploads.upload_scenario(user_id, scenario)
        )
        return url_for("gallery.show", slug=listed.slug)

    page = store() if slug else once(store)
    if scenario is None:
        flash_message(_KEPT_AS_DRAFT, "warn")
    else:
        flash_message(Message("The scenario is saved."))
    return page


def _page(source: str, opened: str, slug: str | None, problem: Message | None = None) -> str:
    return render_template(
        "web/workshop/editor.html",
        source=source,
        opened=opened,
        slug=slug,
        problem=problem,
        shown=_shown(source),
        brushes={"terrain": terrains(), "number": NUMBERS, "harbour": TRADES},
    )


@editor.get("/editor/token")
def token() -> dict[str, str]:
    """For a page that was opened before its reader last signed in."""
    return {"token": generate_csrf()}


@editor.post("/editor/step")
def step() -> dict[str, Any]:
    """Applies the edit, if one comes along, and checks the text."""
    source, refusal = _typed_source(), None
    if "edit" in request.form:
        try:
            source = edited(source, _edit())
        except Invalid as failure:
            refusal = words(failure.sentence)
    return {"source": source, "refusal": refusal, **_shown(source)}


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


def _shown(source: str) -> dict[str, Any]:
    """What follows the text: `parts` by their ids, and `findings` by their controls. Some texts have only a verdict."""
    findings = findings_of(check_source(source))
    parts = {name: _macro("findings", name)(findings) for name in ("verdict", "standing")}
    shown = {"parts": parts, "findings": {}, "lines": [each.problem.line for each in findings]}
    try:
        sketch = sketch_of(source)
    except Invalid:
        return shown
    parts |= {name: _macro("canvas", name)(sketch) for name in ("canvas", "layers")}
    parts["keys"] = _macro("panels", "keys")(sketch)
    placed = {control: _macro("findings", "beside")(found) for control, found in by_control(findings, sketch).items()}
    return shown | {"findings": placed}


def _macro(template: str, name: str) -> Any:
    return get_template_attribute(f"web/workshop/{template}.html", name)

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import rules
from rules.scenarios.special_rules import differences
from rules.scenarios.text import decode_text
from rules.state.message import Message
from service.base.errors import Invalid
from service.base.form_numbers import index_in
from service.base.languages import ENGLISH, language_named
from service.base.templating import wording
from service.scenarios import uploads
from service.scenarios.catalogue import find_scenario, list_scenarios, source_of
from service.scenarios.checking import check_file
from service.scenarios.drafts import discard_draft, drafts_of
from service.scenarios.models import Visibility
from service.scenarios.search import matching
from service.scenarios.thumbnails import picture_of
from service.web.site.forms import once
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member, visitor_id
from service.web.workshop.editor import editor

__all__ = ["editor", "gallery", "pages"]

gallery = Pages("gallery", url_prefix="/scenarios", public=True)
pages = Pages("own_scenarios", url_prefix="/scenarios")

PAGE_SIZE = 24
_DAY = 86400


def _scenario(slug: str) -> rules.Scenario:
    find_scenario(slug, visitor_id())
    return rules.read_scenario(source_of(slug, visitor_id()))


@gallery.get("")
def index() -> str:
    user_id, query = visitor_id(), request.args.get("q", "").strip()[:100]
    matches = matching(query, wording())
    return render_template(
        "web/workshop/gallery.html",
        query=query,
        drafts=drafts_of(user_id) if user_id and not query else [],
        mine=list_scenarios(user_id, index_in("mine"), PAGE_SIZE, "mine", matches) if user_id else None,
        public=list_scenarios(user_id, index_in("public"), PAGE_SIZE, "public", matches),
        shipped=list_scenarios(user_id, only="shipped", matches=matches),
    )


@gallery.get("/<slug>")
def show(slug: str) -> str:
    listed, scenario = find_scenario(slug, visitor_id()), _scenario(slug)
    return render_template(
        "web/workshop/scenario.html", listed=listed, scenario=scenario, differences=differences(scenario)
    )


@gallery.get("/<slug>/<any(board, map):kind>.svg")
def picture(slug: str, kind: str) -> Response:
    language = language_named(request.args.get("language", ENGLISH))  # in the address, since caches keep the picture
    response = Response(
        picture_of(_scenario(slug), with_legend=kind == "board", language=language), mimetype="image/svg+xml"
    )
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
    is_shipped = slug in rules.shipped_scenarios()
    response.headers["Cache-Control"] = f"public, max-age={_DAY}" if is_shipped else "private, no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response


@gallery.get("/<slug>/scenario.toml")
def download(slug: str) -> Response:
    response = Response(_scenario(slug).source, mimetype="application/toml")
    response.headers.set("Content-Disposition", "attachment", filename=f"{slug}.toml")
    return response


@pages.route("/upload", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("web/workshop/upload.html")
    file = request.files.get("file")
    if not file:
        return render_template("web/workshop/upload.html", problems=[Message("Choose a file first.")]), 422
    verdict = check_file(decode_text(file.read()))
    if (scenario := verdict.scenario) is None:
        return render_template("web/workshop/upload.html", problems=verdict.problems), 422
    listed = uploads.upload_scenario(member().id, scenario)
    flash_message(Message("It is uploaded, and only you can see it."))
    if verdict.warnings:
        flash("\n".join(verdict.warnings[:8])[:1500], "warn")  # it must fit into a cookie
    return redirect(_page_of(listed.slug), 303)


@pages.post("/<slug>/copy")
def copy(slug: str) -> ResponseReturnValue:
    return redirect(once(lambda: url_for("editor.edit", slug=uploads.copy_scenario(member().id, slug).slug)), 303)


@pages.post("/<slug>/share")
def share(slug: str) -> ResponseReturnValue:
    visibility = request.form.get("visibility")
    if visibility not in tuple(Visibility):
        raise Invalid("bad_visibility", Message("Choose who can see the scenario."))
    uploads.change_scenario(member().id, slug, visibility=visibility)
    flash_message(Message("Your choice is saved."))
    return redirect(_page_of(slug), 303)


@pages.post("/<slug>/delete")
def delete(slug: str) -> ResponseReturnValue:
    uploads.delete_scenario(member().id, slug)
    flash_message(Message("The scenario is deleted. Games that were made from it go on."))
    return redirect(url_for("gallery.index"), 303)


@pages.post("/<slug>/discard")
def discard(slug: str) -> ResponseReturnValue:
    discard_draft(member().id, slug)
    flash_message(Message("The draft is discarded."))
    return redirect(url_for("gallery.index"), 303)


def _page_of(slug: str) -> str:
    return url_for("gallery.show", slug=slug)

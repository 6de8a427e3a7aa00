"""The form for a report, and the list of those whom one blocks."""

from contextlib import suppress

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.accounts import blocks
from service.accounts.models import User
from service.base.database import db, transactional
from service.base.errors import Invalid, NotFound, TooMany
from service.moderation.reporting import MAX_WORDS_LENGTH, Target, block_accused, file_report, find_target
from service.web.site.pages import Pages
from service.web.site.visitor import member

pages = Pages("report")


def _target() -> Target:
    game, seat, scenario = (request.args.get(name) for name in ("game", "seat", "scenario"))
    seq = request.args.get("seq", 0, type=int) if "seq" in request.args else None
    return find_target(member().id, game, seq, seat, scenario)


def _form(target: Target, problem: str | None = None) -> str:
    accused = db.session.get(User, target.accused_id) if target.accused_id else None
    is_blocked = target.accused_id in blocks.blocked_by(member().id)
    values = {"target": target, "accused": accused, "is_blocked": is_blocked, "most": MAX_WORDS_LENGTH}
    return render_template("web/report/form.html", **values, problem=problem, back=_way_back(target))


def _way_back(target: Target) -> str:
    return f"/games/{target.game_id}" if target.game_id else "/scenarios"


@pages.get("/report")
def ask() -> str:
    return _form(_target())


@pages.post("/report")
def send() -> ResponseReturnValue:
    target = _target()
    try:
        flash(_report_and_block(member().id, target), "good")
    except (Invalid, TooMany) as failure:
        return _form(target, failure.message), failure.status
    return redirect(_way_back(target), 303)


@transactional
def _report_and_block(user_id: int, target: Target) -> str:
    logged = []
    if "only_block" not in request.form:
        file_report(user_id, target, request.form.get("words", ""))
        logged.append("Your report is with the moderators. You will hear back by mail.")
    if "only_block" in request.form or "block" in request.form:
        logged.append(f"You have blocked {block_accused(user_id, target).name}.")
    return " ".join(logged)


@pages.get("/settings/blocked")
def blocked() -> str:
    return render_template("web/report/blocked.html", people=blocks.blocked_people(member().id))


@pages.post("/settings/blocked")
def unblock() -> ResponseReturnValue:
    with suppress(NotFound):  # the button was pressed twice
        blocks.unblock(member().id, request.form.get("person", 0, type=int))
    flash("You no longer block them.", "good")
    return redirect(url_for(".blocked"), 303)

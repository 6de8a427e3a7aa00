"""The form for a report, and the list of those whom one blocks."""

from contextlib import suppress

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules.state.message import Message, sentences
from service.accounts import blocks
from service.accounts.models import User
from service.base.database import db, transactional
from service.base.errors import Invalid, NotFound, TooMany
from service.base.form_numbers import index_in
from service.moderation.reporting import (
    MAX_WORDS_LENGTH,
    Target,
    block_accused,
    file_report,
    find_target,
    warning_of_delay,
)
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member

pages = Pages("report")


def _target() -> Target:
    game, seat, scenario = (request.args.get(name) for name in ("game", "seat", "scenario"))
    seq = index_in("seq") if "seq" in request.args else None
    return find_target(member().id, game, seq, seat, scenario)


def _form(target: Target, problem: Message | None = None) -> str:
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
        flash_message(_report_and_block(member().id, target), "good")
    except (Invalid, TooMany) as failure:
        return _form(target, failure.sentence), failure.status
    return redirect(_way_back(target), 303)


@transactional
def _report_and_block(user_id: int, target: Target) -> Message:
    done = []
    if "only_block" not in request.form:
        delay = warning_of_delay(file_report(user_id, target, request.form.get("words", "")))
        done.append(delay or Message("Your report is with the moderators. You will hear back by mail."))
    if "only_block" in request.form or "block" in request.form:
        done.append(Message("You have blocked {name}.", name=block_accused(user_id, target).name))
    return sentences(*done)


@pages.get("/settings/blocked")
def blocked() -> str:
    return render_template("web/report/blocked.html", people=blocks.blocked_people(member().id))


@pages.post("/settings/blocked")
def unblock() -> ResponseReturnValue:
    with suppress(NotFound):  # the button was pressed twice
        blocks.unblock(member().id, index_in("person"))
    flash_message(Message("You no longer block them."), "good")
    return redirect(url_for(".blocked"), 303)

"""The form of every moderator's action. It asks for the reason, and for confirmation if the action is destructive."""

import re
from collections.abc import Callable
from typing import Any

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from service.base.database import db
from service.base.errors import Failure, Invalid
from service.base.form_numbers import number_in
from service.web.admin.action_texts import ACTION_TEXTS
from service.web.site.forms import once

BOTH = ("GET", "POST")

_DASHBOARD_PAGE = re.compile(r"/admin([/?][!-~]{0,1000})?")


def act(name: str, about: str, home: str, do: Callable[[str], object], **shown: Any) -> ResponseReturnValue:
    """`do` takes the reason. Afterwards the moderator is back on the page that offered the act, or else at `home`."""

    def do_and_go_back(reason: str) -> ResponseReturnValue:
        def carry_out() -> str:
            do(reason)
            return way_back(home)

        page = once(carry_out)
        flash(ACTION_TEXTS[name].done)
        return redirect(page, 303)

    return ask(name, about, home, do_and_go_back, **shown)


def ask(
    name: str, about: str, home: str, answer: Callable[[str], ResponseReturnValue], **shown: Any
) -> ResponseReturnValue:
    """A refusal shows the form again, with all that was typed."""
    texts, problem, status = ACTION_TEXTS[name], None, 200
    if request.method == "POST":
        try:
            if texts.is_destructive and not request.form.get("confirm"):
                raise Invalid("not_confirmed", "Nothing was done. Tick the box to confirm it.")
            return answer(request.form.get("reason", ""))
        except Failure as failure:
            db.session.rollback()
            problem, status = failure.message, failure.status
    page = render_template(
        "web/admin/act.html", texts=texts, about=about, back=way_back(home), problem=problem, **shown
    )
    return page, status


def seconds_asked() -> float:
    return number_in("seconds", "The time")


def way_back(home: str) -> str:
    then = request.args.get("then", "")
    return then if _DASHBOARD_PAGE.fullmatch(then) else home

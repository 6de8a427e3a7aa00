"""The queue of reports, and each with its context."""

from functools import partial

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.moderation import verdicts
from service.moderation.lists.game_details import table_of
from service.moderation.lists.people import profile_of, sanctions_of
from service.moderation.lists.reports import case_of, list_reports
from service.moderation.models import ReportStatus
from service.web.admin.action_form import BOTH, act
from service.web.admin.blueprint import asked, me, narrowed, options, pages

SANCTIONS_SHOWN = 3


@pages.get("/reports")
def reports() -> str:
    chosen = narrowed("person", "game")
    state = request.args.get("state", "" if chosen else ReportStatus.OPEN)
    page = list_reports(me(), state=state, **asked("user_id", "game_id"))
    states = options(ReportStatus)
    return render_template("web/admin/reports.html", page=page, state=state, states=states, narrowed=chosen)


@pages.get("/reports/<int:report_id>")
def report(report_id: int) -> str:
    case = case_of(me(), report_id)
    game, accused = case.report.game, case.report.accused
    return render_template(
        "web/admin/report.html",
        case=case,
        table=game and table_of(me(), str(game.id)),
        profile=accused and profile_of(me(), int(accused.id)),
        sanctions=accused and sanctions_of(me(), int(accused.id), size=SANCTIONS_SHOWN),
    )


@pages.route("/reports/<int:report_id>/<any(resolve, dismiss, unpublish):name>", methods=BOTH)
def report_act(report_id: int, name: str) -> ResponseReturnValue:
    found = case_of(me(), report_id).report
    use_cases = {
        "resolve": partial(verdicts.resolve_report, me(), report_id),
        "dismiss": partial(verdicts.dismiss_report, me(), report_id),
        "unpublish": partial(verdicts.unpublish_scenario, me(), found.scenario or ""),
    }
    about = f"Report {found.id}, by {found.reporter.name}"
    return act(name, about, url_for("admin.reports"), use_cases[name], quote=found.quote)

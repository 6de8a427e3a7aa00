"""The audit log, and its export."""

from flask import Response, render_template, request, stream_with_context

from service.moderation.lists.audit import AuditFilter, actors_in_audit, acts_in_audit, audit_csv, list_audit
from service.web.admin.blueprint import day_asked, me, narrowed, number_asked, options, pages


@pages.get("/audit")
def audit() -> str:
    return render_template(
        "web/admin/audit.html",
        page=list_audit(me(), _wanted(), number_asked("cursor")),
        acts=options(acts_in_audit(me())),
        actors=[("", "Anyone"), *((each.id, each.name) for each in actors_in_audit(me()))],
        narrowed=narrowed("person", "game"),
    )


@pages.get("/audit.csv")
def audit_export() -> Response:
    headers = {"Content-Disposition": 'attachment; filename="seapost-audit.csv"'}
    return Response(stream_with_context(audit_csv(me(), _wanted())), mimetype="text/csv", headers=headers)


def _wanted() -> AuditFilter:
    return AuditFilter(
        search=request.args.get("search"),
        act=request.args.get("act"),
        actor_id=number_asked("actor"),
        user_id=number_asked("person"),
        game_id=request.args.get("game"),
        since=day_asked("since"),
        until=day_asked("until"),
    )

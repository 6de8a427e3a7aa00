"""Finding a person, looking at them, and acting on them."""

from collections.abc import Callable
from functools import partial

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.moderation import sanctions
from service.moderation.lists.games import list_games
from service.moderation.lists.mail import outgoing_mail
from service.moderation.lists.people import STATES, find_sanction, list_people, notes_on, profile_of, sanctions_of
from service.moderation.lists.reports import list_reports
from service.moderation.lists.suppressions import list_suppressions
from service.moderation.models import SanctionKind
from service.moderation.people import add_note, set_role
from service.web.admin.action_form import BOTH, act, seconds_asked
from service.web.admin.blueprint import asked, me, number_asked, options, own, pages

SHOWN = 5  # of each list on a person's page


@pages.get("/people")
def people() -> str:
    page = list_people(me(), **asked("search", "state"))
    return render_template("web/admin/people.html", page=page, states=options(STATES))


@pages.get("/people/<int:user_id>")
def person(user_id: int) -> str:
    return render_template(
        "web/admin/person.html",
        profile=profile_of(me(), user_id),
        suppressions=list_suppressions(me(), user_id=user_id).items,
        games=list_games(me(), user_id=user_id, size=SHOWN),
        mail=outgoing_mail(me(), user_id=user_id, size=SHOWN),
        reports=list_reports(me(), user_id=user_id, size=SHOWN),
        sanctions=sanctions_of(me(), user_id, number_asked("sanctions"), SHOWN),
        notes=notes_on(me(), user_id, number_asked("notes"), SHOWN),
    )


@pages.route("/people/<int:user_id>/<any(note, warn, mute, suspend, ban, role):name>", methods=BOTH)
def person_act(user_id: int, name: str) -> ResponseReturnValue:
    who, whom = profile_of(me(), user_id).person, (me(), user_id)
    if name != "role":
        own().expect_no_table_mate(who.id)
    use_cases: dict[str, Callable[[str], object]] = {
        "note": partial(add_note, *whom),
        "warn": partial(sanctions.warn, *whom),
        "mute": lambda reason: sanctions.mute(*whom, seconds_asked() or None, reason),
        "suspend": lambda reason: sanctions.suspend(*whom, seconds_asked(), reason),
        "ban": partial(sanctions.ban, *whom),
        "role": lambda reason: set_role(*whom, request.form.get("role", ""), reason),
    }
    home = url_for("admin.person", user_id=user_id)
    return act(name, f"{who.name}, {who.address}", home, use_cases[name], role=who.role)


@pages.route("/people/sanctions/<int:sanction_id>/lift", methods=BOTH)
def lift(sanction_id: int) -> ResponseReturnValue:
    do = partial(sanctions.lift_sanction, me(), sanction_id)
    who, sanction = find_sanction(me(), sanction_id)
    name = "lift-and-reseat" if sanction.kind in (SanctionKind.SUSPENSION, SanctionKind.BAN) else "lift"
    about = f"The {sanction.kind} of {who.name}, {who.address}"
    return act(name, about, url_for("admin.person", user_id=who.id), do, quote=sanction.reason)

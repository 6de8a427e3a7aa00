"""The pages of leagues."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.base.errors import Failure, NotFound
from service.base.wording import percent
from service.opponents.leagues import lobby, mail
from service.opponents.leagues.access import open_league
from service.opponents.leagues.creation import create_league, next_season, unreachable_in
from service.opponents.leagues.standings import standings_of, tables_of
from service.web.opponents import forms
from service.web.site.forms import once
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member

pages = Pages("league", url_prefix="/opponents/leagues")

_ACTS = {
    "join": lobby.join_league,
    "decline": lobby.decline_league,
    "start": lobby.start_league,
    "cancel": lobby.cancel_league,
    "next-season": next_season,
}


@pages.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("web/opponents/new_league.html", menus=forms.menus(), typed=forms.LEAGUE_DEFAULTS)
    try:
        return redirect(once(lambda: _page_of(create_league(member().id, forms.wanted_league()).id)), 303)
    except Failure as failure:
        values = {"menus": forms.menus(), "typed": request.form, "problem": failure.sentence}
        return render_template("web/opponents/new_league.html", **values), failure.status


@pages.get("/<int:league_id>")
def league(league_id: int) -> str:
    league, me = open_league(league_id, member().id)
    return render_template(
        "web/opponents/league.html",
        league=league,
        member=me,
        title=mail.title_of(league),
        terms=mail.terms_of(league),
        missing=mail.missing_from(league),
        unreachable=unreachable_in(league),
        standings=standings_of(league),
        tables=tables_of(league),
        names={each.person_id: each.person.name for each in league.members},
        percent=percent,
    )


@pages.post("/<int:league_id>/<any(join, decline, start, cancel, 'next-season'):name>")
def act(league_id: int, name: str) -> ResponseReturnValue:
    try:
        page = once(lambda: _page_of(_ACTS[name](league_id, member().id).id))
    except NotFound:
        raise
    except Failure as failure:
        flash_message(failure.sentence, "bad")
        return redirect(_page_of(league_id), 303)
    return redirect("/opponents" if name == "decline" else page, 303)


def _page_of(league_id: int) -> str:
    return url_for("league.league", league_id=league_id)

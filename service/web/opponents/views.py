"""The pages of seeks and ratings. Importing this module also registers those of leagues."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from rules.state.message import Message
from service.accounts.models import User
from service.base.database import MAX_ID, db
from service.base.errors import Conflict, Failure, NotFound
from service.base.form_numbers import index_in
from service.base.wording import percent
from service.games.explaining.track_records import usual_reply
from service.games.history.track_records import track_record_of
from service.games.models import Channel
from service.opponents.leagues.access import leagues_of
from service.opponents.leagues.mail import title_of
from service.opponents.seeks.offers import take_offered_seat
from service.opponents.seeks.seeking import make_seek, seeks_of, withdraw_seek
from service.opponents.seeks.wording import terms_of
from service.opponents.tables import shipped_scenario
from service.ratings.lists import history_of, ranking, rating_of
from service.web.opponents import forms
from service.web.opponents.chart import RatingChart
from service.web.opponents.leagues import pages as league_pages  # noqa: F401 (the site finds it here)
from service.web.site.forms import once
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member

pages = Pages("opponents", url_prefix="/opponents")


@pages.route("", methods=["GET", "POST"])
def seeks() -> ResponseReturnValue:
    if request.method != "POST":
        return _overview(forms.SEEK_DEFAULTS)

    def seek() -> str:
        make_seek(member().id, forms.wanted_seek())
        return "/opponents"

    try:
        before = len(seeks_of(member().id))
        page = once(seek)
    except Failure as failure:
        return _overview(request.form, failure.sentence), failure.status
    if len(seeks_of(member().id)) > before:
        flash_message(Message("We are looking. You get a mail when your game starts."))
        return redirect(page, 303)
    return redirect("/", 303)  # where its game is


def _overview(typed: object, problem: Message | None = None) -> str:
    user_id = member().id
    return render_template(
        "web/opponents/seeks.html",
        seeks=seeks_of(user_id),
        leagues=leagues_of(user_id, index_in("leagues")),
        menus=forms.menus(),
        typed=typed,
        problem=problem,
        terms_of=terms_of,
        title_of=title_of,
        listed=shipped_scenario,
    )


@pages.post("/seeks/<int:seek_id>/withdraw")
def withdraw(seek_id: int) -> ResponseReturnValue:
    try:
        withdraw_seek(member().id, seek_id)
        flash_message(Message("The seek is withdrawn."))
    except NotFound as failure:
        flash_message(failure.sentence, "bad")
    return redirect("/opponents", 303)


@pages.post("/offers/<int:offer_id>/take")
def take(offer_id: int) -> ResponseReturnValue:
    try:
        return redirect(once(lambda: f"/games/{take_offered_seat(member().id, offer_id, Channel.WEB).game.id}"), 303)
    except Conflict as failure:
        flash_message(failure.sentence, "bad")
        return redirect("/opponents", 303)


@pages.get("/ratings")
def ratings() -> str:
    of_bots = "bots" in request.args
    page = ranking(index_in("after"), of_bots=of_bots)
    return render_template("web/opponents/ratings.html", page=page, of_bots=of_bots, skipped=index_in("skipped"))


@pages.get("/players/<int:user_id>")
def profile(user_id: int) -> str:
    """Until someone plays a rated game, only they see theirs."""
    person = db.session.get(User, min(user_id, MAX_ID))
    if person is None or (person.id != member().id and (person.banned_at or not rating_of(person.id))):
        raise NotFound("no_such_person", Message("No rated player has this page."))
    record, history = track_record_of(person.id), history_of(person.id)
    return render_template(
        "web/opponents/profile.html",
        person=person,
        record=record,
        reliability=percent(record.reliability),
        usual_reply=usual_reply(record),
        chart=RatingChart(history) if history else None,
    )

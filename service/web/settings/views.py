from collections.abc import Callable
from datetime import date, timedelta
from functools import wraps
from typing import Any

from flask import Response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from rules.state.message import Listing, Message
from service.accounts import api_tokens
from service.accounts.models import MAIL_CHOICES
from service.accounts.second_addresses import second_addresses
from service.accounts.sign_ins import sign_out_everywhere
from service.base.database import transactional
from service.base.errors import Conflict, Forbidden, Invalid, NotFound
from service.base.form_numbers import count_in
from service.base.responses import streamed_json
from service.base.runtime import now
from service.delivery.suppressions import suppression_of
from service.games.models import Channel
from service.profile import addresses, days_away, preferences
from service.profile.deletion import delete_account
from service.profile.export import export_text
from service.web.settings.zones import zone_as_typed, zone_suggestions
from service.web.site.forms import once
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member

pages = Pages("settings", url_prefix="/settings")

MAX_TOKEN_DAYS = 3650


@pages.get("")
def show(**extras: Any) -> str:
    user = member()
    return render_template(
        "web/settings/page.html",
        user=user,
        typed=request.form if "problem" in extras else {},
        zone=zone_as_typed(user.timezone),
        zones=zone_suggestions(),
        addresses=second_addresses(user),
        mail_choices=MAIL_CHOICES,
        mail_stop=suppression_of(user.email),
        seats=days_away.seats_in_play(user.id),
        tokens=api_tokens.tokens_of(user.id),
        scopes=api_tokens.scopes_of(user),
        now=now(),
        **extras,
    )


def _shows_problems(act: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """A failure shows the page again, with what was typed."""

    @wraps(act)
    def guarded(**arguments: Any) -> ResponseReturnValue:
        try:
            return act(**arguments)
        except (Invalid, Conflict, Forbidden, NotFound) as failure:
            return show(problem=failure.sentence), failure.status

    return guarded


def _done(message: Message | None = None) -> ResponseReturnValue:
    if message:
        flash_message(message)
    return redirect(url_for(".show"), 303)


@pages.post("/profile")
@_shows_problems
def save_profile() -> ResponseReturnValue:
    _save_profile(member().id)
    return _done(Message("Your name and times are saved."))


@transactional
def _save_profile(user_id: int) -> None:
    preferences.rename(user_id, request.form.get("name", ""))
    if zone := request.form.get("timezone", "").strip():
        preferences.set_time_zone(user_id, zone)
    else:
        preferences.forget_time_zone(user_id)
    start, end = (count_in(name, Message("An hour"), 24) for name in ("quiet_from", "quiet_until"))
    preferences.set_quiet_hours(user_id, start, end)


@pages.post("/addresses")
@_shows_problems
def add_address() -> ResponseReturnValue:
    return _done(addresses.add_address(member().id, request.form.get("address", "")))


@pages.post("/addresses/remove")
@_shows_problems
def remove_address() -> ResponseReturnValue:
    return _done(addresses.remove_address(member().id, request.form.get("second", "")))


@pages.post("/mail")
def choose_mail() -> ResponseReturnValue:
    preferences.set_unwanted_mail(member().id, [choice for choice in MAIL_CHOICES if choice not in request.form])
    return _done(Message("Your mail choices are saved."))


@pages.post("/mail/<any(stop, resume):wish>")
def switch_mail(wish: str) -> ResponseReturnValue:
    preferences.set_mail_stopped(member().id, wish == "stop")
    if wish == "stop":
        return _done(Message("Seapost sends you no more mail."))
    return _done(Message("Seapost writes to you again."))


@pages.post("/away")
@_shows_problems
def go_away() -> ResponseReturnValue:
    try:
        back_on = date.fromisoformat(request.form.get("back_on", "").strip())
    except ValueError:
        raise Invalid("bad_date", Message("Give the day on which you are back, as in 2027-01-05.")) from None
    answers = days_away.go_away(member().id, back_on, Channel.WEB)
    if agreed := [game.title for game, refusal in answers if not refusal]:
        games = Listing(agreed, "commas")
        flash_message(Message("Your clock stands still until {day} in: {games}.", day=back_on, games=games))
    for game, refusal in answers:
        if refusal:
            flash_message(Message("{game}: {refusal}", game=game.title, refusal=refusal.sentence), "bad")
    return _done(None if answers else Message("You have no running game, so there is no clock to stop."))


@pages.post("/back")
def come_back() -> ResponseReturnValue:
    days_away.come_back(member().id, Channel.WEB)
    return _done(Message("Welcome back."))


@pages.post("/tokens")
@_shows_problems
def make_token() -> ResponseReturnValue:
    user_id, made = member().id, []
    days = count_in("days", Message("The days until expiry"), MAX_TOKEN_DAYS)

    def issue() -> str:
        expiry = now() + timedelta(days=days) if days else None
        name, scopes = request.form.get("token_name", ""), request.form.getlist("scopes")
        made.append(api_tokens.issue_token(user_id, name, scopes, expiry))
        return url_for(".show")

    once(issue)
    return show(new_token=made[-1]) if made else _done(Message("That token was made already, and is shown only once."))


@pages.post("/tokens/<int:token_id>/revoke")
@_shows_problems
def revoke_token(token_id: int) -> ResponseReturnValue:
    api_tokens.revoke_token(member().id, token_id)
    return _done(Message("The token no longer works."))


@pages.get("/export")
def export() -> Response:
    response = streamed_json(export_text(member().id))
    response.headers.set("Content-Disposition", "attachment", filename="seapost-data.json")
    return response


@pages.post("/signout")
def sign_out_all() -> ResponseReturnValue:
    sign_out_everywhere(member().id)
    return _signed_out(Message("You are signed out in every browser."))


@pages.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("web/settings/delete.html")
    try:
        delete_account(member().id, request.form.get("confirmation", ""))
    except (Invalid, Conflict) as failure:
        return render_template("web/settings/delete.html", problem=failure.sentence), failure.status
    return _signed_out(Message("Your account is deleted. Thank you for playing."))


def _signed_out(message: Message) -> ResponseReturnValue:
    session.clear()
    flash_message(message)
    return redirect("/", 303)

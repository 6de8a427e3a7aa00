"""Scanners open every link, so a GET only shows a button. The token is the whole proof: the POST needs no cookie."""

from flask import Blueprint, Response, make_response, render_template, request

from service.base.runtime import settings
from service.base.templating import set_reader
from service.delivery.suppressions import suppression_of
from service.games.reachability import stop_mail
from service.mail.unsubscribe.tokens import unsubscriber_in

unsubscribe = Blueprint("unsubscribe", __name__)

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


@unsubscribe.route("/unsubscribe/<token>", methods=["GET", "POST"])
def page(token: str) -> Response:
    user = unsubscriber_in(token)
    if user:
        set_reader(user)
    if user and request.method == "POST":
        stop_mail(user)
    is_stopped = bool(user and suppression_of(user.email))
    html = render_template("unsubscribe/page.html", user=user, is_stopped=is_stopped, address=settings().address)
    return make_response(html, 200 if user else 404, _HEADERS)

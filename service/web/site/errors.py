"""A page for whatever went wrong."""

import logging

from flask import Response, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from rules.state.message import Message
from service.base.database import db
from service.base.errors import Failure

log = logging.getLogger(__name__)

_TITLES = {
    401: Message("Please sign in"),
    403: Message("That is not open to you"),
    404: Message("Nothing here but sea"),
    429: Message("Not so fast"),
}
_MESSAGES = {
    404: Message("There is no such page. The link may be mistyped, or the game may not be yours to see."),
    405: Message("This address answers only to its own form."),
    413: Message("That is more than Seapost takes in one request, which is 1 MB."),
}
_OLD_FORM = Message("This form is out of date, so nothing was done. Go back, reload the page and try again.")
_FAULT = Message("Seapost ran into a fault, and changed nothing. It is logged; please try again.")


def error_page(error: Exception) -> Response:
    db.session.rollback()
    if isinstance(error, Failure) and error.code == "sign_in_first":
        then = request.full_path.removesuffix("?") if request.method == "GET" else None
        return make_response(redirect(url_for("signin.ask", then=then), 303))
    if isinstance(error, Failure):
        status, message = error.status, error.sentence
    elif isinstance(error, CSRFError):
        status, message = 400, _OLD_FORM
    elif isinstance(error, HTTPException):
        status = error.code or 500
        message = _MESSAGES.get(status) or Message("Seapost cannot take this request ({status}).", status=status)
    else:
        log.exception("A page failed", exc_info=error)
        status, message = 500, _FAULT
    title = _TITLES.get(status, Message("That did not work"))
    return make_response(render_template("web/error.html", title=title, message=message), status)

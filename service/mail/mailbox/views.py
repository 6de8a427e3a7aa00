"""The mailbox's pages. Replies take the same way in as mail from a real server."""

from importlib.resources import files
from typing import Any

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from rules.bots.roster import BEST_BOT
from service.accounts.users import add_user
from service.base.database import db
from service.base.errors import Failure
from service.delivery.mailbox import MailboxMail
from service.games.lobby.creation import NewGame, create_game
from service.mail.incoming.receive import store_mail
from service.mail.mailbox.auth import PREFIX, form_token, guard, let_in
from service.mail.mailbox.listing import Shelf, shelf_of
from service.mail.mailbox.opened import OpenedMail
from service.scenarios.catalogue import list_scenarios

NEWCOMER = "you@mailbox.localhost"
NEWCOMER_NAME = "Captain"
MOST_BOTS = 3

_PAGE_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_SANDBOX = "allow-same-origin allow-top-navigation-by-user-activation"  # no script and no form
_MAIL_POLICY = f"sandbox {_SANDBOX}; default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MAIL_ID = f"<int(max={2**63 - 1}):mail_id>"

mailbox = Blueprint("mailbox", __name__, url_prefix=PREFIX, static_folder=str(files("templates") / "mailbox/static"))
mailbox.before_request(guard)


@mailbox.after_request
def protect(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@mailbox.get("/open/<token>")
def enter(token: str) -> ResponseReturnValue:
    return let_in(token)


@mailbox.get("/")
def home() -> ResponseReturnValue:
    """A reader's newest mail. With `after`, it waits for one that is newer than that."""
    shelf = shelf_of(request.args.get("to"))
    if shelf.newest > _number("after"):
        return redirect(url_for(".read", mail_id=shelf.newest))
    if shelf.reader:
        return _page("waiting.html", shelf, follow=True)
    return new_game()


@mailbox.get("/new")
def new_game(problem: str | None = None) -> str:
    scenarios = [each for each in list_scenarios(None, only="shipped").items if each.players[0] <= 1 + MOST_BOTS]
    name = request.form.get("name", NEWCOMER_NAME)
    return _page("new_game.html", shelf_of(None), scenarios=scenarios, name=name, most_bots=MOST_BOTS, problem=problem)


@mailbox.post("/new")
def start_game() -> ResponseReturnValue:
    bots = request.form.get("bots", 0, type=int)
    if not 1 <= bots <= MOST_BOTS:
        return new_game(f"Choose from 1 to {MOST_BOTS} bots."), 422
    after = shelf_of(NEWCOMER).newest
    try:
        user = add_user(NEWCOMER, request.form.get("name", "").strip() or NEWCOMER_NAME)
        create_game(user.id, NewGame(request.form.get("scenario", ""), bots=[BEST_BOT] * bots))
    except Failure as failure:
        return new_game(failure.message), failure.status
    return redirect(url_for(".home", to=NEWCOMER, after=after), 303)


@mailbox.get(f"/mails/{_MAIL_ID}")
def read(mail_id: int) -> str:
    mail = _opened(mail_id)
    shelf = shelf_of(mail.stored.recipient, before=_number("before"))
    as_text = "text" in request.args or not mail.has_html
    return _page("mail.html", shelf, mail=mail, as_text=as_text, sandbox=_SANDBOX, follow=mail_id == shelf.newest)


@mailbox.get(f"/mails/{_MAIL_ID}/html")
def html_part(mail_id: int) -> Response:
    page = _opened(mail_id).page(lambda commands: url_for(".read", mail_id=mail_id, draft=commands, _anchor="reply"))
    response = make_response(page)
    response.headers["Content-Security-Policy"] = _MAIL_POLICY
    return response


@mailbox.post(f"/mails/{_MAIL_ID}/reply")
def reply(mail_id: int) -> ResponseReturnValue:
    mail = _opened(mail_id)
    typed = request.form.get("commands", "").strip()
    if not (typed and mail.reply_to):
        return redirect(url_for(".read", mail_id=mail_id), 303)
    reader = mail.stored.recipient
    after = shelf_of(reader).newest
    store_mail(mail.reply(typed), reader, mail.reply_to, way_in="mailbox")
    return redirect(url_for(".home", to=reader, after=after), 303)


@mailbox.get("/shelf")
def shelf() -> str:
    """The list alone, which an open page asks for every second."""
    found = shelf_of(request.args.get("to"), before=_number("before"))
    return render_template("mailbox/shelf.html", shelf=found, open_id=_number("open"), before=_number("before"))


def _page(template: str, shelf: Shelf, **context: Any) -> str:
    open_id = context["mail"].stored.id if "mail" in context else 0
    context |= {"shelf": shelf, "open_id": open_id, "before": _number("before"), "token": form_token()}
    return render_template(f"mailbox/{template}", **context)


def _opened(mail_id: int) -> OpenedMail:
    return OpenedMail(db.session.get(MailboxMail, mail_id) or abort(404))


def _number(name: str) -> int:
    return max(0, min(request.args.get(name, 0, type=int), 2**63 - 1))

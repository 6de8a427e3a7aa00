"""The mailbox's pages. Replies take the same way in as mail from a real server."""

from importlib.resources import files
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, make_response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from rules.bots.roster import BEST_BOT
from rules.state.message import Message
from service.accounts.users import add_user, user_at
from service.base.database import db
from service.base.errors import Failure
from service.base.form_numbers import count_in, index_in
from service.base.templating import wording
from service.delivery.mailbox import MailboxMail
from service.games.lobby.creation import NewGame, create_game
from service.mail.incoming.receive import store_mail
from service.mail.mailbox.auth import PREFIX, enter_with, form_token, guard
from service.mail.mailbox.listing import MailList, list_mail
from service.mail.mailbox.opened_mail import OpenedMail
from service.profile.preferences import note_browser_language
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
    return enter_with(token)


@mailbox.get("/")
def home() -> ResponseReturnValue:
    """A reader's newest mail. With `after`, it waits for one that is newer than that."""
    listed = list_mail(request.args.get("to"))
    if listed.newest > index_in("after"):
        return redirect(url_for(".read", mail_id=listed.newest, newest="yes"))
    if listed.reader:
        return _page("waiting.html", listed, follow=True)
    return new_game()


@mailbox.get("/new")
def new_game(problem: Message | None = None) -> str:
    scenarios = [each for each in list_scenarios(None, only="shipped").items if each.players[0] <= 1 + MOST_BOTS]
    name = request.form.get("name", _newcomers_name())
    return _page("new_game.html", list_mail(None), scenarios=scenarios, name=name, most_bots=MOST_BOTS, problem=problem)


@mailbox.post("/new")
def start_game() -> ResponseReturnValue:
    after = list_mail(NEWCOMER).newest
    try:
        bots = count_in("bots", Message("The number of bots"), MOST_BOTS, least=1)
        user = add_user(NEWCOMER, request.form.get("name", "").strip() or _newcomers_name())
        note_browser_language(user.id, wording().language)
        create_game(user.id, NewGame(request.form.get("scenario", ""), bots=[BEST_BOT] * bots))
    except Failure as failure:
        return new_game(failure.sentence), failure.status
    return redirect(url_for(".home", to=NEWCOMER, after=after), 303)


@mailbox.get(f"/mails/{_MAIL_ID}")
def read(mail_id: int) -> ResponseReturnValue:
    mail = _opened(mail_id)
    listed = list_mail(mail.stored.recipient, before=index_in("before"))
    if "newest" in request.args and mail_id != listed.newest:  # another came while the browser was on its way here
        return redirect(url_for(".home", to=listed.reader))
    as_text = "text" in request.args or not mail.has_html
    return _page("mail.html", listed, mail=mail, as_text=as_text, sandbox=_SANDBOX, follow=mail_id == listed.newest)


@mailbox.get(f"/mails/{_MAIL_ID}/html")
def html_part(mail_id: int) -> Response:
    page = _opened(mail_id).page(lambda commands: url_for(".read", mail_id=mail_id, draft=commands, _anchor="reply"))
    response = make_response(page)
    response.headers["Content-Security-Policy"] = _MAIL_POLICY
    return response


@mailbox.get(f"/mails/{_MAIL_ID}/attachments/<name>")
def attachment(mail_id: int, name: str) -> Response:
    part = _opened(mail_id).attachments.get(name) or abort(404)
    return send_file(BytesIO(part.get_content()), part.get_content_type(), as_attachment=True, download_name=name)


@mailbox.post(f"/mails/{_MAIL_ID}/reply")
def reply(mail_id: int) -> ResponseReturnValue:
    mail = _opened(mail_id)
    typed = request.form.get("commands", "").strip()
    if not (typed and mail.reply_to):
        return redirect(url_for(".read", mail_id=mail_id), 303)
    reader = mail.stored.recipient
    after = list_mail(reader).newest
    store_mail(mail.reply(typed), reader, mail.reply_to, way_in="mailbox")
    return redirect(url_for(".home", to=reader, after=after), 303)


@mailbox.get("/shelf")  # a released path
def list_alone() -> str:
    """An open page asks for it every second."""
    found = list_mail(request.args.get("to"), before=index_in("before"))
    return render_template("mailbox/list.html", listed=found, open_id=index_in("open"), before=index_in("before"))


def _page(template: str, listed: MailList, **context: Any) -> str:
    open_id = context["mail"].stored.id if "mail" in context else 0
    context |= {"listed": listed, "open_id": open_id, "before": index_in("before"), "token": form_token()}
    return render_template(f"mailbox/{template}", **context)


def _newcomers_name() -> str:
    newcomer = user_at(NEWCOMER)
    return newcomer.name if newcomer else NEWCOMER_NAME


def _opened(mail_id: int) -> OpenedMail:
    return OpenedMail(db.session.get(MailboxMail, mail_id) or abort(404))

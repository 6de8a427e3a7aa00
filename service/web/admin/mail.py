"""The mail log, and the suppressed addresses."""

from collections.abc import Callable
from functools import partial

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.moderation.inspection import MailText, read_incoming, read_outgoing
from service.moderation.lists.mail import INCOMING_STATES, OUTGOING_STATES, incoming_mail, outgoing_mail
from service.moderation.lists.suppressions import list_suppressions
from service.moderation.mail import find_mail, lift_suppression, reread_incoming, retry_outgoing
from service.web.admin.action_form import BOTH, act, ask, way_back
from service.web.admin.blueprint import asked, me, narrowed, options, own, pages

_FILTERS = ("search", "state", "user_id", "game_id")


@pages.get("/mail")
def mail_out() -> str:
    return _log("out", page=outgoing_mail(me(), **asked(*_FILTERS)), states=options(OUTGOING_STATES))


@pages.get("/mail/in")
def mail_in() -> str:
    return _log("in", page=incoming_mail(me(), **asked(*_FILTERS)), states=options(INCOMING_STATES))


@pages.get("/mail/stops")
def suppressions() -> str:
    page = list_suppressions(me(), **asked("search", "user_id"))
    return render_template("web/admin/suppressions.html", page=page, narrowed=narrowed("person"))


@pages.route("/mail/out/<int:mail_id>/<any(retry, body):name>", methods=BOTH)
def mail_out_act(mail_id: int, name: str) -> ResponseReturnValue:
    find_mail(own(), OutgoingMail, mail_id, lock=False)
    about, home = f"Outgoing mail {mail_id}", url_for("admin.mail_out")
    if name == "body":
        return _read(about, home, partial(read_outgoing, me(), mail_id))
    return act(name, about, home, partial(retry_outgoing, me(), mail_id))


@pages.route("/mail/in/<int:mail_id>/<any(reread, body):name>", methods=BOTH)
def mail_in_act(mail_id: int, name: str) -> ResponseReturnValue:
    find_mail(own(), IncomingMail, mail_id, lock=False)
    about, home = f"Incoming mail {mail_id}", url_for("admin.mail_in")
    if name == "body":
        return _read(about, home, partial(read_incoming, me(), mail_id))
    return act(name, about, home, partial(reread_incoming, me(), mail_id))


@pages.route("/mail/stops/lift", methods=BOTH)
def unsuppress() -> ResponseReturnValue:
    address = request.args.get("address", "")
    own().expect_open_address(address)
    return act("unsuppress", address, url_for("admin.suppressions"), partial(lift_suppression, me(), address))


def _log(direction: str, **shown: object) -> str:
    return render_template("web/admin/mail.html", direction=direction, narrowed=narrowed("person", "game"), **shown)


def _read(about: str, home: str, read: Callable[[str], MailText]) -> ResponseReturnValue:
    def show(reason: str) -> str:
        return render_template("web/admin/body.html", about=about, body=read(reason), back=way_back(home))

    return ask("body", about, home, show)

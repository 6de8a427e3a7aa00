from flask import redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from rules.state.message import Message
from service.accounts import sign_ins
from service.accounts.first_admin import become_first_admin, expect_first_admin_link
from service.base.errors import Invalid, Unauthorised
from service.base.runtime import settings
from service.profile.sign_in_mail import mail_link
from service.web.site.forms import own_page
from service.web.site.language import browser_language
from service.web.site.pages import Pages
from service.web.site.visitor import SESSION_KEY, flash_message

pages = Pages("signin", public=True)
# The link is its own proof, and may be opened where no cookie is set yet.
links = Pages("signin_link", public=True, needs_csrf_token=False)


@pages.route("/signin", methods=["GET", "POST"])
def ask() -> ResponseReturnValue:
    then, address = own_page(request.values.get("then")), request.form.get("email", "")
    values = {"then": then, "address": address, "settings": settings()}
    if request.method != "POST":
        return render_template("web/signin/ask.html", **values)
    try:
        mail_link(address, request.remote_addr or "", then, browser_language())
    except Invalid as failure:
        return render_template("web/signin/ask.html", **values, problem=failure.sentence), 422
    return render_template("web/signin/sent.html", **values)


@links.route("/signin/<token>", methods=["GET", "POST"])
def follow(token: str) -> ResponseReturnValue:
    try:
        if request.method != "POST":
            return render_template("web/signin/confirm.html", user=sign_ins.open_link(token).user)
        session_token, then = sign_ins.use_link(token)
    except Unauthorised as failure:
        return render_template("web/signin/ask.html", settings=settings(), problem=failure.sentence), 401
    return _signed_in(session_token, then)


@links.route("/signin/first/<token>", methods=["GET", "POST"])
def first(token: str) -> ResponseReturnValue:
    expect_first_admin_link(token)
    address = request.form.get("email", f"admin@{settings().domain}")
    if request.method != "POST":
        return render_template("web/signin/first.html", address=address)
    try:
        return _signed_in(become_first_admin(token, address), None)
    except Invalid as failure:
        return render_template("web/signin/first.html", address=address, problem=failure.sentence), 422


@links.before_request
def _refuse_forms_of_other_sites() -> None:
    if request.method == "POST" and request.headers.get("Sec-Fetch-Site") == "cross-site":
        raise Unauthorised("bad_link", Message("Open the link itself, and press the button there."))


def _signed_in(session_token: str, then: str | None) -> ResponseReturnValue:
    session.clear()
    session.permanent = True
    session[SESSION_KEY] = session_token
    return redirect(then or "/", 303)


@pages.post("/signout")
def leave() -> ResponseReturnValue:
    if token := session.get(SESSION_KEY):
        sign_ins.sign_out(token)
    session.clear()
    flash_message(Message("You are signed out."))
    return redirect(url_for("signin.ask"), 303)

"""Decide who may use the mailbox. It shows every hand and plays every seat, so only whoever started Seapost may."""

import hmac
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from service.base.hosts import is_loopback_host
from service.base.runtime import settings
from service.base.tokens import derived_name, random_name
from service.ops.proxies import may_be_relayed

PREFIX = "/mailbox"

_TOKEN = "seapost.mailbox"


def open_mailbox(app: Flask) -> str:
    """Switch the mailbox on for this run, and return the path of the one link that opens it."""
    app.extensions[_TOKEN] = random_name(32)
    return f"{PREFIX}/open/{app.extensions[_TOKEN]}"


def guard() -> ResponseReturnValue | None:
    """Runs before every request to the mailbox."""
    if _TOKEN not in current_app.extensions or settings().smtp_url or not _is_local():
        abort(404)
    if request.endpoint in ("mailbox.enter", "mailbox.static"):
        return None
    if not _same(request.cookies.get(_cookie_name(), ""), _secret("cookie")):
        return _locked()
    if request.method == "POST" and not _is_from_our_page():
        return _locked()
    return None


def enter_with(token: str) -> ResponseReturnValue:
    if not _same(token, current_app.extensions[_TOKEN]):
        return _locked()
    response: Response = redirect(url_for("mailbox.home"), 303)
    response.set_cookie(_cookie_name(), _secret("cookie"), path=PREFIX, httponly=True, samesite="Strict")
    return response


def form_token() -> str:
    return _secret("form")


def _is_local() -> bool:
    """The Host matters too: a page elsewhere can point its own name at 127.0.0.1."""
    try:
        host = urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return False
    return is_loopback_host(request.remote_addr or "") and is_loopback_host(host) and not may_be_relayed()


def _is_from_our_page() -> bool:
    # To a cookie, every port of this machine is the same site, so SameSite alone would not do.
    origin_is_ours = request.origin in (None, request.host_url.rstrip("/"))
    return origin_is_ours and _same(request.form.get("token", ""), form_token())


def _cookie_name() -> str:
    """Browsers share cookies between ports, and two Seaposts may run side by side."""
    return f"mailbox_{derived_name('mailbox cookie name', request.host, characters=8)}"


def _secret(purpose: str) -> str:
    return derived_name(f"mailbox {purpose}", current_app.extensions[_TOKEN])


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def _locked() -> ResponseReturnValue:
    return render_template("mailbox/locked.html"), 403

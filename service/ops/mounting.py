"""Adds logging and the trust in proxies to an app."""

from flask import Flask

from service.base.settings import Settings
from service.ops.activity_log import log_activity
from service.ops.proxies import BehindProxies
from service.ops.request_log import log_request, note_start


def mount_ops(app: Flask, settings: Settings) -> None:
    """Before the channels, so that a request's time includes theirs."""
    app.wsgi_app = BehindProxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[method-assign]
    app.before_request(note_start)
    app.after_request(log_request)
    log_activity()

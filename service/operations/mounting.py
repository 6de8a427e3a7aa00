"""Puts metrics, the log's lines and the trust in proxies on an app."""

from flask import Flask, abort, request

from service.base.settings import Settings
from service.operations import metrics
from service.operations.journal import keep_journal
from service.operations.proxies import BehindProxies, may_be_relayed
from service.operations.request_log import log_request, note_start
from service.web.mailbox.views import mailbox


def mount_operations(app: Flask, settings: Settings) -> None:
    """Before the other rooms, so that a request's time includes theirs."""
    app.wsgi_app = BehindProxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[method-assign]
    app.before_request(note_start)
    app.before_request(_keep_proxies_out_of_the_mailbox)
    app.after_request(log_request)
    app.register_blueprint(metrics.routes)
    keep_journal()


def _keep_proxies_out_of_the_mailbox() -> None:
    if request.blueprint == mailbox.name and may_be_relayed():
        abort(404)

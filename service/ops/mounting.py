"""Puts metrics, the log's lines and the trust in proxies on an app."""

from flask import Flask, abort, request

from service.api.views import metrics
from service.base.settings import Settings
from service.mail.mailbox.views import mailbox
from service.ops.activity_log import log_activity
from service.ops.proxies import BehindProxies, may_be_relayed
from service.ops.request_log import log_request, note_start


def mount_ops(app: Flask, settings: Settings) -> None:
    """Before the other rooms, so that a request's time includes theirs."""
    app.wsgi_app = BehindProxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[method-assign]
    app.before_request(note_start)
    app.before_request(_keep_proxies_out_of_the_mailbox)
    app.after_request(log_request)
    app.register_blueprint(metrics.routes)
    log_activity()


def _keep_proxies_out_of_the_mailbox() -> None:
    if request.blueprint == mailbox.name and may_be_relayed():
        abort(404)

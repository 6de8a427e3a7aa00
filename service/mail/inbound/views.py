"""Each route is off until its secret is set, and answers 200 once the mail is stored, whatever then becomes of it."""

import hmac
import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request
from werkzeug.exceptions import RequestEntityTooLarge

from service.base.errors import Failure, Invalid, Unauthorised
from service.base.runtime import settings
from service.base.settings import MAX_MAIL_BYTES
from service.mail.inbound.events import ProviderEvent, mailgun_event, postmark_event, text_at
from service.mail.inbound.forms import form_fields
from service.mail.inbound.mailgun import expect_signed, spend_token
from service.mail.incoming.receive import room_for, store_mail

MAX_WRAPPED_BYTES = 2 * MAX_MAIL_BYTES  # a form or JSON takes more room than the mail in it
MAX_EVENT_BYTES = 2**20  # read before its signature can be checked

inbound = Blueprint("inbound", __name__, url_prefix="/inbound")


def _in_turn_if_large(view: Callable[[], Response]) -> Callable[[], Response]:
    @wraps(view)
    def in_turn() -> Response:
        with room_for(request.content_length or 0):
            return view()

    return in_turn


@inbound.post("/raw")
@_in_turn_if_large
def raw() -> Response:
    secret = settings().inbound_secret or abort(404)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not _same(token.strip(), secret):
        raise Unauthorised("bad_secret", "Send SEAPOST_INBOUND_SECRET as `Authorization: Bearer SECRET`.")
    request.max_content_length = MAX_MAIL_BYTES + 1  # one more, so that a longer body of unstated length is noticed
    return _store(request.get_data(), request.headers.get("X-Envelope-From"), request.headers.get("X-Envelope-To"))


@inbound.post("/mailgun/mime")
@_in_turn_if_large
def mailgun() -> Response:
    signing_key = settings().mailgun_signing_key or abort(404)
    request.max_content_length = MAX_WRAPPED_BYTES
    expect_signed(signing_key, **form_fields("timestamp", "token", "signature"))
    form = form_fields("token", "body-mime", "sender", "recipient")
    if not form["body-mime"]:
        raise Invalid("no_mail", "`body-mime` is missing. The route must forward to a URL that ends in `mime`.")
    spend_token(form["token"], form["body-mime"])
    sender, recipient = (form[name].decode(errors="replace") or None for name in ("sender", "recipient"))
    return _store(form["body-mime"], sender, recipient)


@inbound.post("/postmark")
@_in_turn_if_large
def postmark() -> Response:
    _expect_postmark()
    body = _json(MAX_WRAPPED_BYTES)
    mime = _text(body, "RawEmail")
    if not mime:
        raise Invalid("no_mail", '`RawEmail` is missing. Switch on "Include raw email content" in Postmark.')
    headers = body.get("Headers")
    first = headers[0] if isinstance(headers, list) and headers else None
    sender = _text(first, "Value") if (_text(first, "Name") or "").lower() == "return-path" else None
    return _store(mime.encode(errors="replace"), sender, _text(body, "OriginalRecipient"))


@inbound.post("/mailgun/events")
def mailgun_events() -> Response:
    signing_key = settings().mailgun_signing_key or abort(404)
    body = _json(MAX_EVENT_BYTES)
    proof = {name: text_at(body, "signature", name).encode() for name in ("timestamp", "token", "signature")}
    expect_signed(signing_key, **proof)
    if not text_at(body, "event-data", "event"):
        raise Invalid("no_event", "`event-data` is missing. This route takes Mailgun's webhooks, not mail.")
    event = mailgun_event(body["event-data"])
    spend_token(proof["token"], event.as_report() if event else b"")
    return _store_event(event)


@inbound.post("/postmark/events")
def postmark_events() -> Response:
    _expect_postmark()
    body = _json(MAX_WRAPPED_BYTES)  # it may hold the whole bounce
    if not (text_at(body, "RecordType") or text_at(body, "Type")):
        raise Invalid("no_event", "`RecordType` is missing. This route takes bounces and spam complaints, not mail.")
    return _store_event(postmark_event(body))


@inbound.errorhandler(Failure)
def _refused(failure: Failure) -> Response:
    response = jsonify(code=failure.code, message=failure.message)
    response.status_code = 413 if failure.code == "mail_too_large" else failure.status
    if failure.status == 401 and not (request.endpoint or "").startswith("inbound.mailgun"):
        response.headers["WWW-Authenticate"] = (
            "Bearer" if request.endpoint == "inbound.raw" else 'Basic realm="Seapost"'
        )
    return response


@inbound.errorhandler(RequestEntityTooLarge)
def _too_large(error: RequestEntityTooLarge) -> Response:
    return _refused(Invalid("mail_too_large", f"A mail has at most {MAX_MAIL_BYTES // 2**20} MB."))


def _store(mime: bytes, sender: str | None, recipient: str | None) -> Response:
    if not mime:
        raise Invalid("no_mail", "The body must be the mail itself, as MIME.")
    way_in = (request.endpoint or "").removeprefix("inbound.").removesuffix("_events")
    return jsonify(duplicate=not store_mail(mime, sender, recipient, way_in))


def _store_event(event: ProviderEvent | None) -> Response:
    return _store(event.as_report(), "", None) if event else jsonify(ignored=True)


def _expect_postmark() -> None:
    credentials = settings().postmark_credentials or abort(404)
    given = request.authorization
    if not (given and given.type == "basic" and _same(f"{given.username}:{given.password}", credentials)):
        raise Unauthorised("bad_secret", "Put SEAPOST_POSTMARK_CREDENTIALS in the URL: https://user:password@host/…")


def _json(most_bytes: int) -> Any:
    request.max_content_length = most_bytes
    try:
        return json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise Invalid("malformed_json", "The body cannot be read as JSON.") from None


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _text(json_object: Any, name: str) -> str | None:
    value = json_object.get(name) if isinstance(json_object, dict) else None
    return value if isinstance(value, str) else None

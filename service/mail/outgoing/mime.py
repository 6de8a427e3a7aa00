"""A mail's content as a MIME message."""

from dataclasses import dataclass
from email import policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from typing import cast
from urllib.parse import quote

from sqlalchemy import select

from rules.state.message import Wording
from service.accounts.models import User
from service.base.addresses import tagged_address
from service.base.database import db
from service.base.runtime import now, settings
from service.base.wording import one_line
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.reply_keys import key_for
from service.mail.outgoing import layout
from service.mail.outgoing.content import Content
from service.mail.outgoing.signing import signed
from service.mail.unsubscribe.tokens import unsubscribe_headers
from service.pictures.resource_icons import resource_icon

BOUNCE_TAG = "b-"
POSTMARK_METADATA = "seapost"
RECENT_REFERENCES = 4

# Built with the default policy, so that bodies are wrapped, but written with long lines, so that ids are not encoded.
_WIRE = policy.SMTP.clone(max_line_length=998)


@dataclass(frozen=True)
class Envelope:
    sender: str
    recipient: str
    subject: str
    raw: bytes
    text: str = ""


def message_id_of(token: str) -> str:
    return f"<{token}@{settings().domain}>"


def build_message(mail: OutgoingMail, content: Content) -> Envelope:
    user = db.session.get_one(User, mail.user_id)
    recipient, key = mail.address, key_for(mail, content.decision)
    if settings().plus_addressing:
        sender, reply_address, key_in_subject = tagged_address(BOUNCE_TAG + mail.token), tagged_address(key), ""
    else:
        sender, reply_address, key_in_subject = settings().address, settings().address, f" [#{key}]"
    wording = user.wording(content.names, content.viewer)
    subject = _header_text(wording.heading(content.subject))
    message = EmailMessage()
    message["From"] = Address("Seapost", addr_spec=settings().address)
    if (name := _header_text(user.name)).isascii():
        message["To"] = Address(name, addr_spec=recipient)
    else:
        _set_encoded(message, "To", name, f" <{recipient}>")
    message["Reply-To"] = Address("Seapost", addr_spec=reply_address)
    if subject.isascii():
        message["Subject"] = subject + key_in_subject
    else:
        _set_encoded(message, "Subject", subject, key_in_subject)
    message["Date"] = format_datetime(now())
    message["Message-ID"] = message_id_of(mail.token)
    if thread := _thread(mail):
        message["In-Reply-To"], message["References"] = thread[-1], " ".join(thread)
    message["Auto-Submitted"] = "auto-replied" if mail.is_answer else "auto-generated"
    message["X-Auto-Response-Suppress"] = "All"
    message["X-Seapost-Kind"] = content.kind
    if mail.game_id:
        message["X-Seapost-Game"] = mail.game_id
    if settings().postmark_credentials:  # or Postmark replaces the Message-ID, and its bounces name no mail of ours
        message["X-PM-KeepID"] = "true"
        message[f"X-PM-Metadata-{POSTMARK_METADATA}"] = mail.token
    if recipient == user.email:
        for name, value in unsubscribe_headers(user).items():
            message[name] = value
    text = _add_body(message, mail, content, wording, reply_address)
    message["Content-Language"] = wording.language  # after the body, which moves such headers into its first part
    return Envelope(sender, recipient, subject, signed(message.as_bytes(policy=_WIRE)), text)


def _header_text(text: str) -> str:
    """The email package would decode `=?…?=` in a player's name, line breaks and all."""
    return one_line(text).replace("=?", "= ?")


def _set_encoded(message: EmailMessage, name: str, text: str, ending: str) -> None:
    """An encoded word has at most 75 characters (RFC 2047), but `_WIRE` would make one as long as its line."""
    words = Header(text, "utf-8", header_name=name).encode(maxlinelen=76)
    message.set_raw(name, f"{words}\n{ending}" if ending else words)


def _thread(mail: OutgoingMail) -> list[str]:
    """The first and the last few mails to this seat, then the reply that is being answered."""
    tokens: list[str] = []
    if mail.game_id:
        sent = select(OutgoingMail.token).filter_by(
            game_id=mail.game_id, user_id=mail.user_id, status=DeliveryStatus.SENT
        )
        tokens += db.session.scalars(sent.order_by(OutgoingMail.id).limit(1))
        tokens += reversed(db.session.scalars(sent.order_by(OutgoingMail.id.desc()).limit(RECENT_REFERENCES)).all())
    answered = mail.in_reply_to
    return [*map(message_id_of, dict.fromkeys(tokens)), *([answered] if answered and "=?" not in answered else [])]


def _add_body(message: EmailMessage, mail: OutgoingMail, content: Content, wording: Wording, reply_address: str) -> str:
    """Returns the text part."""
    picture_ids = [f"board{number}.{mail.token}@{settings().domain}" for number in range(len(content.pictures))]
    held = content.hand.items() if content.hand else []
    icon_ids = {resource: f"{resource}.{mail.token}@{settings().domain}" for resource, _ in held}

    def mailto(command: str) -> str:
        subject = quote(f"Re: {message['Subject']}", safe="")
        body = quote(wording.command(command), safe="")
        return f"mailto:{quote(reply_address, safe='@+')}?subject={subject}&body={body}"

    has_page = settings().mail_has_links and mail.game_id
    link = f"{settings().url}/games/{mail.game_id}" if has_page and not mail.to_address else None
    text = layout.text_part(content, wording, link)
    message.set_content(text, cte="quoted-printable")
    html = layout.html_part(content, wording, link, picture_ids, icon_ids, mailto)
    message.add_alternative(html, subtype="html", cte="quoted-printable")
    html_part = cast(EmailMessage, message.get_body(("html",)))
    for number, (picture, picture_id) in enumerate(zip(content.pictures, picture_ids, strict=True)):
        name = {0: "board.png", 1: "close-up.png"}.get(number, f"close-up-{number}.png")
        html_part.add_related(picture, "image", "png", cid=f"<{picture_id}>", disposition="inline", filename=name)
    for resource, icon_id in icon_ids.items():
        html_part.add_related(resource_icon(resource), "image", "gif", cid=f"<{icon_id}>", disposition="inline")
    for name, data in content.attachments.items():
        message.add_attachment(data, "application", "json", filename=name)
    return text.replace(content.secret_link, "(a sign-in link)") if content.secret_link else text

"""A letter's content as a MIME message."""

from dataclasses import dataclass
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from typing import cast
from urllib.parse import quote

from flask import render_template
from sqlalchemy import select

from service.accounts.models import User
from service.base.addresses import tagged_address
from service.base.database import db
from service.base.runtime import now, settings
from service.base.wording import one_line
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.delivery.reply_keys import key_for
from service.mail.marker import MARKER
from service.mail.outgoing.content import Content
from service.mail.outgoing.signing import signed
from service.mail.unsubscribe.tokens import unsubscribe_headers
from service.pictures.palette import SEATS

BOUNCE_TAG = "b-"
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


def build_message(letter: OutgoingMail, content: Content) -> Envelope:
    user = db.session.get_one(User, letter.user_id)
    recipient, key = letter.address, key_for(letter, content.decision)
    if settings().plus_addressing:
        sender, reply_address, key_in_subject = tagged_address(BOUNCE_TAG + letter.token), tagged_address(key), ""
    else:
        sender, reply_address, key_in_subject = settings().address, settings().address, f" [#{key}]"
    subject = _header_text(content.subject)
    message = EmailMessage()
    message["From"] = Address("Seapost", addr_spec=settings().address)
    message["To"] = Address(_header_text(user.name), addr_spec=recipient)
    message["Reply-To"] = Address("Seapost", addr_spec=reply_address)
    message["Subject"] = subject + key_in_subject
    message["Date"] = format_datetime(now())
    message["Message-ID"] = message_id_of(letter.token)
    if thread := _thread(letter):
        message["In-Reply-To"], message["References"] = thread[-1], " ".join(thread)
    message["Auto-Submitted"] = "auto-replied" if letter.is_answer else "auto-generated"
    message["X-Auto-Response-Suppress"] = "All"
    message["X-Seapost-Kind"] = content.kind
    if letter.game_id:
        message["X-Seapost-Game"] = letter.game_id
    if recipient == user.email:
        for name, value in unsubscribe_headers(user).items():
            message[name] = value
    text = _add_body(message, letter, content, reply_address, key_in_subject)
    return Envelope(sender, recipient, subject, signed(message.as_bytes(policy=_WIRE)), text)


def _header_text(text: str) -> str:
    """The email package would decode `=?…?=` in a player's name, line breaks and all."""
    return one_line(text).replace("=?", "= ?")


def _thread(letter: OutgoingMail) -> list[str]:
    """The first and the last few mails to this seat, then the reply that is being answered."""
    tokens: list[str] = []
    if letter.game_id:
        sent = select(OutgoingMail.token).filter_by(
            game_id=letter.game_id, user_id=letter.user_id, status=DeliveryStatus.SENT
        )
        tokens += db.session.scalars(sent.order_by(OutgoingMail.id).limit(1))
        tokens += reversed(db.session.scalars(sent.order_by(OutgoingMail.id.desc()).limit(RECENT_REFERENCES)).all())
    answered = letter.in_reply_to
    return [*map(message_id_of, dict.fromkeys(tokens)), *([answered] if answered and "=?" not in answered else [])]


def _add_body(
    message: EmailMessage, letter: OutgoingMail, content: Content, reply_address: str, key_in_subject: str
) -> str:
    """Returns the text part."""
    picture_ids = [f"board{number}.{letter.token}@{settings().domain}" for number in range(len(content.pictures))]

    def mailto(command: str) -> str:
        subject = quote(f"Re: {one_line(content.subject)}{key_in_subject}", safe="")
        return f"mailto:{quote(reply_address, safe='@+')}?subject={subject}&body={quote(command, safe='')}"

    has_page = settings().mail_has_links and letter.game_id and content.kind != "invite"
    link = f"{settings().url}/games/{letter.game_id}" if has_page and not letter.to_address else None
    values = {"mail": content, "marker": MARKER, "one_line": one_line, "link": link}
    text = render_template("mail/letter.txt", **values)
    message.set_content(text, cte="quoted-printable")
    html = render_template("mail/letter.html", **values, picture_ids=picture_ids, mailto=mailto, colours=SEATS)
    message.add_alternative(html, subtype="html", cte="quoted-printable")
    html_part = cast(EmailMessage, message.get_body(("html",)))
    for number, (picture, picture_id) in enumerate(zip(content.pictures, picture_ids, strict=True)):
        name = "close-up.png" if number else "board.png"
        html_part.add_related(picture, "image", "png", cid=f"<{picture_id}>", disposition="inline", filename=name)
    for name, data in content.attachments.items():
        message.add_attachment(data, "application", "json", filename=name)
    return text.replace(content.secret_link, "(a sign-in link)") if content.secret_link else text

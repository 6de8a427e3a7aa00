"""A mail's content as a MIME message."""

from base64 import b64encode
from binascii import b2a_qp
from dataclasses import dataclass
from email.header import Header
from email.message import Message as Headers
from email.policy import compat32
from email.utils import format_datetime, formataddr
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import bindparam, select, union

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
LONGEST_ID = 900  # a line has at most 998 characters
BASE64_LINE = 76

# The default policy parses every header that it is given, which cost more than the rest of a mail's text.
_WIRE = compat32.clone(linesep="\r\n", max_line_length=None)

_SENT = select(OutgoingMail.id, OutgoingMail.token).filter_by(
    game_id=bindparam("game_id"), user_id=bindparam("user_id"), status=DeliveryStatus.SENT
)
_FIRST_AND_RECENT = union(
    select(_SENT.order_by(OutgoingMail.id).limit(1).subquery()),
    select(_SENT.order_by(OutgoingMail.id.desc()).limit(RECENT_REFERENCES).subquery()),
)


@dataclass(frozen=True)
class Envelope:
    sender: str
    recipient: str
    subject: str
    raw: bytes
    text: str = ""


class Part(NamedTuple):
    """Ready for the wire, since the email package would write a picture line by line."""

    headers: dict[str, str]
    body: bytes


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
    message = Headers()
    message["From"] = formataddr(("Seapost", settings().address))
    name = _header_text(user.name)
    message["To"] = formataddr((name, recipient)) if name.isascii() else _encoded("To", name, f" <{recipient}>")
    message["Reply-To"] = formataddr(("Seapost", reply_address))
    message["Subject"] = subject + key_in_subject if subject.isascii() else _encoded("Subject", subject, key_in_subject)
    message["Date"] = format_datetime(now())
    message["Message-ID"] = message_id_of(mail.token)
    if thread := _thread(mail):
        message["In-Reply-To"], message["References"] = thread[-1], "\n ".join(thread)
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
    text, body = _body(mail, content, wording, reply_address, subject + key_in_subject)
    message["Content-Language"] = wording.language
    message["MIME-Version"], message["Content-Type"] = "1.0", body.headers["Content-Type"]
    message.set_payload("")
    return Envelope(sender, recipient, subject, signed(message.as_bytes(policy=_WIRE) + body.body), text)


def _header_text(text: str) -> str:
    """The email package would decode `=?…?=` in a player's name, line breaks and all."""
    return one_line(text).replace("=?", "= ?")


def _encoded(name: str, text: str, ending: str) -> str:
    """An encoded word has at most 75 characters (RFC 2047)."""
    words = Header(text, "utf-8", header_name=name).encode(maxlinelen=76)
    return f"{words}\n{ending}" if ending else words


def _thread(mail: OutgoingMail) -> list[str]:
    """The first and the last few mails to this seat, then the reply that is being answered."""
    tokens: list[str] = []
    if mail.game_id:
        seat = {"game_id": mail.game_id, "user_id": mail.user_id}
        tokens = [token for _, token in sorted(db.session.execute(_FIRST_AND_RECENT, seat))]
    answered = mail.in_reply_to or ""
    is_fit = answered.isascii() and answered.isprintable() and "=?" not in answered and 0 < len(answered) < LONGEST_ID
    return [*map(message_id_of, tokens), *([answered] if is_fit else [])]


def _body(mail: OutgoingMail, content: Content, wording: Wording, reply_address: str, subject: str) -> tuple[str, Part]:
    """The text as it is kept, and all the parts."""
    picture_ids = [f"board{number}.{mail.token}@{settings().domain}" for number in range(len(content.pictures))]
    held = content.hand.items() if content.hand else []
    icon_ids = {resource: f"{resource}.{mail.token}@{settings().domain}" for resource, _ in held}

    def mailto(command: str) -> str:
        body = quote(wording.command(command), safe="")
        return f"mailto:{quote(reply_address, safe='@+')}?subject={quote(f'Re: {subject}', safe='')}&body={body}"

    has_page = settings().mail_has_links and mail.game_id
    link = f"{settings().url}/games/{mail.game_id}" if has_page and not mail.to_address else None
    text = layout.text_part(content, wording, link)
    html = layout.html_part(content, wording, link, picture_ids, icon_ids, mailto)
    images = []
    for number, (picture, picture_id) in enumerate(zip(content.pictures, picture_ids, strict=True)):
        name = {0: "board.png", 1: "close-up.png"}.get(number, f"close-up-{number}.png")
        images.append(_file(picture, "image/png", "inline", name, picture_id))
    images += (_file(resource_icon(each), "image/gif", "inline", None, icon_id) for each, icon_id in icon_ids.items())
    attachments = [_file(data, "application/json", "attachment", name) for name, data in content.attachments.items()]
    shown = _together("alternative", [_text(text, "plain"), _together("related", [_text(html, "html"), *images])])
    kept = text.replace(content.secret_link, "(a sign-in link)") if content.secret_link else text
    return kept, _together("mixed", [shown, *attachments])


def _text(text: str, subtype: str) -> Part:
    headers = {"Content-Type": f'text/{subtype}; charset="utf-8"', "Content-Transfer-Encoding": "quoted-printable"}
    return Part(headers, b2a_qp(b"\n".join(text.encode().splitlines()) + b"\n").replace(b"\n", b"\r\n"))


def _file(data: bytes, content_type: str, disposition: str, name: str | None, content_id: str = "") -> Part:
    headers = {
        "Content-Type": content_type,
        "Content-Transfer-Encoding": "base64",
        "Content-Disposition": f'{disposition}; filename="{name}"' if name else disposition,
    }
    if content_id:
        headers["Content-ID"] = f"<{content_id}>"
    encoded = b64encode(data)
    lines = [encoded[at : at + BASE64_LINE] for at in range(0, len(encoded), BASE64_LINE)]
    return Part(headers, b"\r\n".join([*lines, b""]))


def _together(subtype: str, parts: list[Part]) -> Part:
    if len(parts) == 1:
        return parts[0]
    boundary = f"=_{subtype}"  # neither encoding can write `=_`
    lines = []
    for part in parts:
        lines.append(f"--{boundary}".encode())
        lines += (f"{name}: {value}".encode() for name, value in part.headers.items())
        lines += [b"", part.body]
    lines.append(f"--{boundary}--\r\n".encode())
    return Part({"Content-Type": f'multipart/{subtype}; boundary="{boundary}"'}, b"\r\n".join(lines))

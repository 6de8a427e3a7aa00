"""A stored mail, read as a mail program would."""

import base64
import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid, parseaddr
from urllib.parse import parse_qs, unquote, urlsplit

from markupsafe import Markup

from service.base.runtime import now, settings
from service.delivery.mailbox import MailboxMail

_QUICK_REPLY = re.compile(r'^\w+ "([^"\n]+)" ?(.*)$', re.MULTILINE)  # the first word is "Reply", translated
_MAILTO = re.compile(r'href="(mailto:[^"]*)"')
_WEB_LINK = re.compile(r'href="https?://[^"]*"')
_PICTURE = re.compile(r'src="cid:([^"]+)"')


@dataclass(frozen=True)
class ReplyButton:
    commands: str
    why: str


class OpenedMail:
    def __init__(self, stored: MailboxMail) -> None:
        self.stored = stored
        self._message = message_from_bytes(stored.raw, policy=policy.default)
        self.text = self._body("plain")
        self.has_html = self._message.get_body(("html",)) is not None
        self.sender = str(self._message["From"])
        self.reply_to = parseaddr(str(self._message["Reply-To"] or ""))[1]

    @property
    def reply_buttons(self) -> list[ReplyButton]:
        return [ReplyButton(*found) for found in _QUICK_REPLY.findall(self.text)]

    @property
    def linked_text(self) -> Markup:
        """Only Seapost's own pages become links, so that players' words stay text."""
        pieces = re.split(rf"({re.escape(settings().url)}/[\w/-]*)", self.text)
        link = Markup('<a href="{0}">{0}</a>')
        return Markup().join(link.format(piece) if at % 2 else piece for at, piece in enumerate(pieces))

    @property
    def attachments(self) -> dict[str, EmailMessage]:
        return {str(part.get_filename()): part for part in self._message.walk() if part.is_attachment()}

    def page(self, link_to_draft: Callable[[str], str]) -> str:
        """The HTML part with its pictures inside it, and its buttons leading to the mailbox's own reply box."""
        pictures = {
            str(part["Content-ID"]).strip("<>"): _data_url(part.get_content_type(), part.get_content())
            for part in self._message.walk()
            if part["Content-ID"] and part.get_content_maintype() == "image"
        }

        def button(found: re.Match[str]) -> str:
            link = urlsplit(html.unescape(found[1]))
            commands = parse_qs(link.query.replace("+", "%2B")).get("body", [""])[0].strip()
            if unquote(link.path) != self.reply_to:
                return found[0]
            return f'href="{html.escape(link_to_draft(commands))}" target="_top" data-reply="{html.escape(commands)}"'

        page = _WEB_LINK.sub(r'\g<0> target="_top"', self._body("html"))  # the site refuses to load in a frame
        page = _MAILTO.sub(button, page)
        return _PICTURE.sub(lambda found: f'src="{pictures.get(unquote(found[1]), "")}"', page)

    def reply(self, typed: str) -> bytes:
        """The whole MIME reply, with the mail quoted below what was typed."""
        reply = EmailMessage(policy.SMTP.clone(max_line_length=200))
        reply["From"] = self.stored.recipient
        reply["To"] = self.reply_to
        reply["Subject"] = f"Re: {' '.join(str(self._message['Subject']).split())}"
        reply["Date"] = format_datetime(now())
        reply["Message-ID"] = make_msgid(domain="mailbox.localhost")
        reply["In-Reply-To"] = reply["References"] = self._message["Message-ID"]
        reply.set_content("\n".join([typed, "", *(f"> {line}" for line in self.text.splitlines())]))
        return reply.as_bytes()

    def _body(self, kind: str) -> str:
        part = self._message.get_body((kind,))
        return "" if part is None else str(part.get_content()).replace("\r\n", "\n")


def _data_url(content_type: str, content: bytes) -> str:
    return f"data:{content_type};base64,{base64.b64encode(content).decode()}"

"""Wrap a mail that Seapost sent in a mail program's reply, or in a robot's answer."""

import base64
import quopri
import re
import textwrap
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from email.header import Header
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid, parseaddr
from html import escape, unescape
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Shape:
    id: str
    kind: str  # "reply" or "robot"
    about: str
    expect: str = "run"  # robots: auto-reply, hard-bounce, soft-bounce, receipt, challenge, complaint
    posting: str = "top"  # where the person types: top, bottom or inline
    headers: dict[str, str] = field(default_factory=dict)  # add or replace; "" drops one
    words: dict[str, str] = field(default_factory=dict)  # placeholders of this shape's own
    text: str = ""
    html: str = ""
    charset: str = "utf-8"  # what the bytes are
    params: str | None = None  # what Content-Type claims; default: the true charset
    encoding: str = "quoted-printable"
    mime: str = "{{body}}"  # the outer MIME entity, from its Content-Type on


def load(folder: Path = Path(__file__).parent) -> list[Shape]:
    """Every shape in the folder's TOML files, in file order."""
    tables: dict[str, dict[str, Any]] = {}
    for path in sorted(folder.glob("*.toml")):
        for name, table in tomllib.loads(path.read_text("utf-8")).items():
            base = tables[table.pop("like")] if "like" in table else {}
            merged = {key: base.get(key, {}) | table.get(key, {}) for key in ("headers", "words")}
            tables[name] = base | table | merged | {"id": name}
    return [Shape(kind="robot" if "expect" in t else "reply", **t) for t in tables.values()]


def reply(shape: Shape, original: EmailMessage, typed: str) -> bytes:
    """The mail that arrives when the reader of `original` presses Reply and types `typed`."""
    values = _values(original) | shape.words | {"typed": typed}
    headers = {
        "Return-Path": "<{{player_addr}}>",
        "From": "{{player}}",
        "To": "{{reply_to}}",
        "Subject": "Re: {{subject}}",
        "Date": formatdate(),
        "Message-ID": make_msgid(domain="mail.example.org"),
        "In-Reply-To": "{{message_id}}",
        "References": "{{references}}",
        "MIME-Version": "1.0",
    } | shape.headers

    def fill(template: str, html: bool = False) -> str:
        def value(loaded: re.Match[str]) -> str:
            name, *steps = loaded[1].split("|")
            result = fill(values[name], html) if name in shape.words else values[name]
            if html and name != "html" and name not in shape.words:
                result = escape(result, quote=False)
            for step in steps:
                verb, _, argument = step.partition(":")
                result = "\n".join(FILTERS[verb](result.split("\n"), argument))
            return result

        if html:
            template = re.sub(r"<(\{\{\w+\}\})>", r"&lt;\1&gt;", template)
        return re.sub(r"(?s)\{\{(.+?)\}\}", value, template)

    sources = {"plain": fill(shape.text), "html": fill(shape.html, html=True)}
    parts = [_part(shape, subtype, source) for subtype, source in sources.items() if source]
    if len(parts) == 2:
        parts = [ALTERNATIVE.format(*parts)]
    values["body"] = "".join(parts)
    head = "".join(_header(name, fill(value)) for name, value in headers.items())
    return re.sub(r"\r?\n", "\r\n", head + fill(shape.mime)).encode("utf-8", "surrogateescape")


def robot(shape: Shape, original: EmailMessage) -> bytes:
    """A machine's answer to `original`. Bounces go to its Return-Path (or X-MailFrom, or From)."""
    return reply(shape, original, "")


def envelope(raw: bytes) -> tuple[str, str]:
    """MAIL FROM ("" for the null sender) and RCPT TO with which to deliver a rendered mail."""
    message = message_from_bytes(raw)
    return parseaddr(message["Return-Path"])[1], parseaddr(message["Delivered-To"] or message["To"])[1]


def _wrap(lines: list[str], width: int, tail: str = "") -> list[str]:
    """Break long lines at spaces; `tail` marks a soft break (format=flowed)."""
    wrapped = (textwrap.wrap(x, width, break_long_words=False, break_on_hyphens=False) for x in lines)
    return "\n".join(f"{tail}\n".join(pieces) for pieces in wrapped).split("\n")


FILTERS: dict[str, Callable[[list[str], str], list[str]]] = {
    "each": lambda lines, form: [form.replace("%", x) for x in lines] if any(lines) else [],
    "join": lambda lines, glue: [glue.join(lines)],
    "spaces": lambda lines, space: [x.replace(" ", space) for x in lines],
    "head": lambda lines, count: lines[: int(count)],
    "tail": lambda lines, count: lines[int(count) :],
    "wrap": lambda lines, width: _wrap(lines, int(width)),
    "flow": lambda lines, width: _wrap(lines, int(width), " "),
    "delsp": lambda lines, width: _wrap(lines, int(width), "  "),
    "upper": lambda lines, _: [x.upper() for x in lines],
    "lower": lambda lines, _: [x.lower() for x in lines],
    "capitals": lambda lines, _: [x[:1].upper() + x[1:] for x in lines],
    "wide": lambda lines, _: [re.sub("[!-~]", lambda m: chr(ord(m[0]) + 0xFEE0), x) for x in lines],
}

ALTERNATIVE = 'Content-Type: multipart/alternative; boundary="=_alt"\n\n--=_alt\n{}\n--=_alt\n{}\n--=_alt--\n'


def _values(original: EmailMessage) -> dict[str, str]:
    def header(*names: str) -> str:
        return next((" ".join(str(original[n]).split()) for n in names if original[n]), "")

    def body(subtype: str) -> str:
        part = original.get_body((subtype,))
        return str(part.get_content()).replace("\r\n", "\n").strip() if part else ""

    text = body("plain")
    page = body("html") or escape(text).replace("\n", "<br>")
    html = re.sub(r"(?is)<(head|style)\b.*?</\1>|</?(!doctype|html|body)\b[^>]*>", "", page).strip()
    shown = re.sub(r"(?i)<br\b[^>]*>|</(p|div|tr|li|h\d|pre)>", "\n", " ".join(html.split()))
    shown = unescape(re.sub(r"<[^>]*>", "", re.sub(r"(?i)</t[dh]>", " ", shown)))
    wire = policy.default.clone(max_line_length=998)
    raw = original.as_bytes(policy=wire).decode("ascii", "surrogateescape")
    images = (p for p in original.walk() if p.get_content_maintype() == "image")
    name, address = parseaddr(header("From"))
    player = parseaddr(header("To"))
    return {
        "text": text,
        "html": html,
        "shown": "\n".join(line.strip() for line in shown.strip().split("\n")),
        "raw": raw,
        "raw_headers": raw.partition("\n\n")[0],
        "image": next((p.as_string() for p in images), "Content-Type: image/png\n\n"),
        "subject": header("Subject"),
        "name": name or address,
        "addr": address,
        "player": formataddr(player),
        "player_addr": player[1],
        "reply_to": formataddr(parseaddr(header("Reply-To", "From"))),
        "reply_addr": parseaddr(header("Reply-To", "From"))[1],
        "bounce_addr": parseaddr(header("Return-Path", "X-MailFrom", "From"))[1],
        "message_id": header("Message-ID"),
        "references": f"{header('References')} {header('Message-ID')}".strip().replace(" ", "\n "),
    }


def _part(shape: Shape, subtype: str, source: str) -> str:
    data = source.encode(shape.charset, "xmlcharrefreplace" if subtype == "html" else "replace")
    if shape.encoding == "base64":
        data = base64.encodebytes(data.replace(b"\n", b"\r\n"))
    elif shape.encoding == "quoted-printable":
        data = quopri.encodestring(data)
    params = f"; charset={shape.charset}" if shape.params is None else shape.params
    head = f"Content-Type: text/{subtype}{params}\nContent-Transfer-Encoding: {shape.encoding}\n\n"
    return head + data.decode("ascii", "surrogateescape")


def _header(name: str, value: str) -> str:
    if not value.isascii():
        value = Header(value, "utf-8", header_name=name).encode()
    return f"{name}: {value}\n" if value else ""

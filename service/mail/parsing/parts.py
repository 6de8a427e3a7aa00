"""A mail's MIME structure, as ranges of its bytes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from service.base.charsets import decoded, storable
from service.mail.parsing.smime import signed_content
from service.mail.parsing.transfer import unpacked

MAX_HEADER_BYTES = 256_000
MAX_FIELDS = 1000
MAX_FIELD_BYTES = 8000
MAX_PARTS = 100
MAX_DEPTH = 8

_FIELD = re.compile(rb"([!-9;-~]{1,100}+)[ \t]{0,9}:([^\n]*+(?:\n[ \t][^\n]*+)*+)\n?")
_STRAY_LINE = re.compile(rb"[^\r\n][^\n]*+\n")
_BLANK_LINE = re.compile(rb"\r{0,2}\n")
_PARAMETER = re.compile(r'[;\s]([\w-]{1,40})(?:\*\d{0,2}\*?)? ?= ?(?:"([^"]*+)"|([^;\s]*+))')
_TOKEN = re.compile(r"[\w.+/-]*")


@dataclass(frozen=True)
class MimePart:
    """A mail or one part of it. Its body is `raw[start:end]`, and is not copied until it is asked for."""

    raw: bytes = field(repr=False)
    fields: dict[str, list[bytes]] = field(repr=False)
    start: int
    end: int

    def headers(self, name: str, most: int = 10) -> list[str]:
        """The values of a header, each on one line, with encoded words left as they are."""
        return [one_line(decoded(value[:MAX_FIELD_BYTES])) for value in self.fields.get(name.lower(), [])[:most]]

    def header(self, name: str) -> str:
        return "".join(self.headers(name, most=1))

    def end_of_header(self, name: str) -> str:
        """For a list that grows at its end, and may outgrow what `header` reads."""
        return one_line(decoded(self.fields.get(name, [b""])[0][-MAX_FIELD_BYTES:]))

    def token(self, name: str) -> str:
        """A header's first word in lower case, without parameters or comments."""
        word = _TOKEN.match(self.header(name).lstrip('"').lower())
        return word[0] if word else ""

    def parameter(self, name: str, header: str = "content-type") -> str:
        found = _PARAMETER.findall(self.header(header))
        return next((quoted or bare for key, quoted, bare in found if key.lower() == name), "")

    @property
    def content_type(self) -> str:
        named = self.token("content-type")
        return named if "/" in named else "text/plain"

    @property
    def is_smime(self) -> bool:
        """Whether it wraps the mail itself, signed or encrypted."""
        return self.content_type.endswith("pkcs7-mime") or self.parameter("name").lower() == "smime.p7m"

    def body(self) -> bytes:
        return unpacked(self.raw[self.start : self.end], self.token("content-transfer-encoding"))


@dataclass(frozen=True)
class Tree:
    part: MimePart
    branches: list["Tree"]

    def parts(self) -> Iterator[MimePart]:
        yield self.part
        for branch in self.branches:
            yield from branch.parts()


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x01-\x1f\x7f-\x9f]", " ", storable(text)).split())


def read_part(raw: bytes, start: int, end: int) -> MimePart:
    """Reads the headers only. A part with too many has no body, since the unread ones might forbid reading it."""
    fields: dict[str, list[bytes]] = {}
    limit = min(end, start + MAX_HEADER_BYTES)
    at = start
    for _ in range(MAX_FIELDS):
        if found := _FIELD.match(raw, at, limit):
            fields.setdefault(found[1].decode().lower(), []).append(found[2])
            at = found.end()
        elif blank := _BLANK_LINE.match(raw, at, limit):
            return MimePart(raw, fields, blank.end(), end)
        elif (stray := _STRAY_LINE.match(raw, at, limit)) and _FIELD.match(raw, stray.end(), limit):
            at = stray.end()  # an mbox `From ` line, or a header that was folded badly
        else:
            return MimePart(raw, fields, at if at < limit else end, end)
    return MimePart(raw, fields, end, end)


def tree_of(mail: MimePart) -> Tree:
    """The first parts of a mail. An attached mail is a leaf: it is never opened."""
    allowance = iter(range(MAX_PARTS))

    def grow(part: MimePart, depth: int) -> Tree:
        children = _children(part) if depth < MAX_DEPTH else ()
        return Tree(part, [grow(child, depth + 1) for _, child in zip(allowance, children, strict=False)])

    return grow(mail, 0)


def _children(part: MimePart) -> Iterator[MimePart]:
    if part.is_smime:
        if content := signed_content(part.body()):
            yield read_part(content, 0, len(content))
        return
    boundary = part.parameter("boundary")[:200]
    if not boundary or not part.content_type.startswith("multipart/"):
        return
    delimiter = re.compile(rb"\n--" + re.escape(boundary.encode()) + rb"(--)?[ \t\r]*+(?=\n|\Z)")
    start = None
    for found in islice(delimiter.finditer(part.raw, max(part.start - 1, 0), part.end), MAX_PARTS + 1):
        if start is not None:
            end = found.start() - (part.raw[found.start() - 1] == ord("\r"))
            yield read_part(part.raw, min(start, end), end)
        if found[1]:
            return
        start = found.end() + 1
    if start is not None and start < part.end:
        yield read_part(part.raw, start, part.end)  # the closing delimiter is missing

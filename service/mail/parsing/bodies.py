"""Choosing the parts of a mail that its sender wrote."""

import re

from service.base.charsets import decoded
from service.mail.parsing.html_lines import html_lines
from service.mail.parsing.lines import BodyLine
from service.mail.parsing.parts import MimePart, Tree
from service.mail.parsing.text_lines import text_lines

MAX_BODY_PARTS = 4

_META_CHARSET = re.compile(rb"""<meta[^>]{0,100}charset=["']?([\w-]{1,40})""", re.I)


def body_parts(tree: Tree, preferred: str) -> list[MimePart]:
    """The text that is shown as the mail itself. Apple Mail makes several parts of it when a picture is in between."""
    kind = tree.part.content_type
    if kind in ("text/plain", "text/html"):
        return [tree.part]
    if kind == "multipart/digest":
        return []
    shown = [branch for at, branch in enumerate(tree.branches) if not _is_attached(branch.part, is_first=at == 0)]
    choices = [parts for branch in shown if (parts := body_parts(branch, preferred))]
    if kind == "multipart/alternative":
        choices.sort(key=lambda parts: parts[0].content_type != preferred)
    if kind != "multipart/mixed":
        del choices[1:]
    return [part for parts in choices for part in parts][:MAX_BODY_PARTS]


def lines_of(part: MimePart) -> list[BodyLine]:
    data, charset = part.body(), part.parameter("charset")
    if part.content_type == "text/html":
        if not charset and (meta := _META_CHARSET.search(data, 0, 2000)):
            charset = meta[1].decode()
        return html_lines(decoded(data, charset))
    delete_space = part.parameter("delsp").lower() == "yes"
    return text_lines(decoded(data, charset), flowed=is_flowed(part), delete_space=delete_space)


def is_flowed(part: MimePart) -> bool:
    return part.parameter("format").lower() == "flowed"


def _is_attached(part: MimePart, *, is_first: bool) -> bool:
    if part.is_smime and is_first:
        return False
    disposition = part.token("content-disposition")
    has_name = bool(part.parameter("name") or part.parameter("filename", "content-disposition"))
    return disposition == "attachment" or (has_name and not (is_first and disposition == "inline"))

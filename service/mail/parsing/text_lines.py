"""From a text part to lines."""

import re
from collections.abc import Iterator
from itertools import islice

from service.mail.parsing.command_lines import is_command
from service.mail.parsing.lines import MAX_CHARACTERS, MAX_LINES, BodyLine

SHORT_ROW = 40

_LINE_END = re.compile("\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_LEFTOVER_ENTITIES = {"&nbsp;": " ", "&gt;": ">", "&lt;": "<", "&quot;": '"', "&#39;": "'", "&amp;": "&"}


def text_lines(text: str, *, flowed: bool = False, delete_space: bool = False) -> list[BodyLine]:
    # Some web mailers make the text from their HTML and forget its entities, whose `;` would split a command.
    shown = text[:MAX_CHARACTERS]
    for entity, character in _LEFTOVER_ENTITIES.items():
        shown = shown.replace(entity, character)
    rows = _LINE_END.split(shown)
    if len(text) > MAX_CHARACTERS:
        rows.pop()  # half a line could be another command than the whole
    return [BodyLine(row) for row in islice(_unflowed(rows, delete_space) if flowed else rows, MAX_LINES)]


def _unflowed(rows: list[str], delete_space: bool) -> Iterator[str]:
    """RFC 3676: a row that ends in a space goes on in the next one, if that is quoted as deeply."""
    pieces: list[str] = []
    open_depth = 0
    for row in rows:
        content = row.lstrip(">")
        depth = len(row) - len(content)
        content = content.removeprefix(" ")
        if pieces and (depth != open_depth or content == "-- " or (depth == 0 and _typed_apart(pieces, content))):
            yield ">" * open_depth + "".join(pieces)
            pieces = []
        open_depth = depth
        goes_on = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if goes_on and delete_space else content)
        if not goes_on:
            yield ">" * depth + "".join(pieces)
            pieces = []
    if pieces:
        yield ">" * open_depth + "".join(pieces)


def _typed_apart(pieces: list[str], below: str) -> bool:
    """A phone's keyboard leaves a space after a word, and not every program takes it off the end of a short line."""
    return (
        len(pieces) == 1
        and len(pieces[0]) < SHORT_ROW
        and is_command(BodyLine(pieces[0]))
        and is_command(BodyLine(below))
    )

"""Dropping the mail that a reply quotes. A marked quote ends where its marks do; an unmarked one never ends."""

import re

from service.base.marker import MARKER
from service.inbox.reading.introductions import Introduction, introductions
from service.inbox.reading.likeness import is_command
from service.inbox.reading.lines import Line, Role
from service.inbox.reading.marks import unmarked_marker

_MARKER_OPENING = re.compile(r"\W{1,9}".join(MARKER.split()[:3]), re.I)


def passages(lines: list[Line]) -> list[list[Line]]:
    """The runs of the sender's own lines: above, between and below the quotes."""
    marker = unmarked_marker(lines)
    if marker is not None:
        lines = lines[:marker] + _before_the_marker(lines[marker])
    found = list(introductions(lines))
    end = _start_of_unmarked_quote(lines, found, ends_at_marker=marker is not None)
    introducing = {at for one in found for at in range(one.start, one.end)}
    runs: list[list[Line]] = [[]]
    for at, line in enumerate(lines[:end]):
        if line.role is Role.UNMARKED and at not in introducing:
            runs[-1].append(line)
        elif runs[-1]:
            runs.append([])
    return runs


def _before_the_marker(line: Line) -> list[Line]:
    """What shares a line with the marker: the end of an introduction, or a command typed right in front of it."""
    found = _MARKER_OPENING.search(line.text)
    return [Line(line.text[: found.start()], line.role)] if found else []


def _start_of_unmarked_quote(lines: list[Line], found: list[Introduction], *, ends_at_marker: bool) -> int:
    for index, introduction in enumerate(found):
        is_last = index == len(found) - 1
        below = lines[introduction.end : None if is_last else found[index + 1].start]
        shown = [line for line in below if not line.is_blank]
        if not shown or shown[0].role is Role.QUOTED:
            continue
        if not is_last:
            return introduction.start  # an earlier reply, with its old commands and its own quote
        has_typed_above = any(line.role is Role.UNMARKED and is_command(line) for line in lines[: introduction.start])
        if has_typed_above or not _may_be_typed(shown, introduction, ends_at_marker):
            return introduction.start
    return len(lines)


def _may_be_typed(below: list[Line], introduction: Introduction, ends_at_marker: bool) -> bool:
    """Some people take the marker at its word, and type between it and the introduction."""
    if any(line.role is Role.BUTTON for line in below):
        return False
    if ends_at_marker:
        return True
    return not introduction.is_header_block and any(line.role is Role.QUOTED for line in below)

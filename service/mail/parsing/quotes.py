"""Dropping the mail that a reply quotes. A marked quote ends where its marks do; an unmarked one never ends."""

import re

from service.base.addresses import ADDRESS_IN_TEXT
from service.mail.parsing.attributions import Introduction, introductions
from service.mail.parsing.command_lines import is_command
from service.mail.parsing.footers import without_footer
from service.mail.parsing.lines import BodyLine, LineRole
from service.mail.parsing.markers import MARKER_OPENING
from service.mail.parsing.marks import unmarked_marker
from service.mail.parsing.signatures import without_signature

_ADDRESS = re.compile(ADDRESS_IN_TEXT)
# Our sentences speak to the player. What a player types seldom speaks to us.
_TO_THE_READER = re.compile(r"\b(?:your?|du|dein\w{0,2}|dir|dich|tv[ůoáéý]\w{0,3}|jsi|tě|ti|tebe|máš|můžeš)\b")
MOST_TYPED_SENTENCES = 2


def passages(lines: list[BodyLine], sender: str) -> list[list[BodyLine]]:
    """The runs of the sender's own lines: above, between and below the quotes. The first and last may be empty."""
    marker = unmarked_marker(lines)
    if marker is not None:
        lines = lines[:marker] + _before_the_marker(lines[marker])
    found = list(introductions(lines))
    end = _start_of_unmarked_quote(lines, found, sender, ends_at_marker=marker is not None)
    introducing = {at for one in found for at in range(one.start, one.end)}
    runs: list[list[BodyLine]] = [[]]
    for at, line in enumerate(lines[:end]):
        if line.role is LineRole.UNMARKED and at not in introducing:
            runs[-1].append(line)
        elif runs[-1] or len(runs) == 1:
            runs.append([])
    return runs


def _before_the_marker(line: BodyLine) -> list[BodyLine]:
    """What shares a line with the marker: the end of an introduction, or a command typed right in front of it."""
    found = MARKER_OPENING.search(line.text)
    return [BodyLine(line.text[: found.start()], line.role)] if found else []


def _start_of_unmarked_quote(
    lines: list[BodyLine], found: list[Introduction], sender: str, *, ends_at_marker: bool
) -> int:
    for index, introduction in enumerate(found):
        is_last = index == len(found) - 1
        below = lines[introduction.end : None if is_last else found[index + 1].start]
        shown = [line for line in below if not line.is_blank]
        if not shown or shown[0].role is LineRole.QUOTED:
            continue
        if not is_last or _credits(sender, introduction, lines):
            return introduction.start  # an earlier reply, with its old commands and its own quote
        has_typed_above = any(
            line.role is LineRole.UNMARKED and is_command(line) for line in lines[: introduction.start]
        )
        if has_typed_above or not _may_be_typed(shown, introduction, ends_at_marker):
            return introduction.start
    return len(lines)


def _may_be_typed(below: list[BodyLine], introduction: Introduction, ends_at_marker: bool) -> bool:
    """Some people take the marker at its word, and type between it and the introduction."""
    if any(line.role is LineRole.BUTTON for line in below):
        return False
    if ends_at_marker:
        return True
    if introduction.is_header_block:
        return False
    if any(line.role is LineRole.QUOTED for line in below):
        return True
    return not _reads_like_ours(without_signature(without_footer(below), follows_commands=True))


def _reads_like_ours(lines: list[BodyLine]) -> bool:
    """If not, the sender deleted the whole quote and typed in its place."""
    prose = [line for line in lines if line.plain.count(" ") >= 3 and not is_command(line)]
    return len(prose) > MOST_TYPED_SENTENCES or any(_TO_THE_READER.search(line.plain) for line in prose)


def _credits(sender: str, introduction: Introduction, lines: list[BodyLine]) -> bool:
    """Whether it introduces a mail of the sender's own. The author's address is the first in either kind."""
    addresses = _ADDRESS.findall(" ".join(line.plain for line in lines[introduction.start : introduction.end]))
    is_only_the_recipient = introduction.is_header_block and len(addresses) == 1
    return [each.lstrip("'*") for each in addresses[:1]] == [sender] and not is_only_the_recipient

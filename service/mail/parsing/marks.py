"""Finding the lines that a program marked as quoted, and our own buttons."""

import re
from dataclasses import replace

from service.mail.parsing.lines import BodyLine, LineRole
from service.mail.parsing.markers import marker_line
from service.mail.parsing.wrapping import ends_a_sentence, was_wrapped

USUAL_WIDTH = 76
MOST_SPILT_ROWS = 8

# `>`, a bar, or initials as in `SP>`. A guillemet counts only if none closes it, as one does in »roll«.
_QUOTE_PREFIX = re.compile(r"[>|│┃▌¦]|[^\W\d]\w{0,15}>(?: |$)|[»›](?!.*[«‹»›])|[:}\]] ")
_READY_MADE = re.compile(
    r"""\W*(?:\w\W{1,3})?(?:reply|odpov\w{2,5}|antwort\w{0,2}(?: mit)?) ?["“”„«'‘](?P<closed>.*["“”»'’])?"""
)
_BUTTON_LINK = re.compile(r"mailto:[^?\s]{0,300}\?|[?&]body=")


def with_marks(lines: list[BodyLine]) -> list[BodyLine]:
    """The same lines, each with its role."""
    lines = [replace(line, role=LineRole.QUOTED) if _QUOTE_PREFIX.match(line.plain) else line for line in lines]
    return _with_buttons(_with_spilt_quotes(_with_own_prefix(lines)))


def unmarked_marker(lines: list[BodyLine]) -> int | None:
    """The line in which our first line starts outside a marked quote, however it was wrapped, spaced or styled."""
    return marker_line(["" if line.role is LineRole.QUOTED else line.text for line in lines])


def _with_own_prefix(lines: list[BodyLine]) -> list[BodyLine]:
    """People can choose any quote prefix, such as `#`. It is what stands before our first line and the next ones."""
    at = unmarked_marker(lines)
    if at is None:
        return lines
    prefix = re.split(r"\w", lines[at].plain, maxsplit=1)[0].strip()
    following = [line for line in lines[at + 1 : at + 9] if not line.is_blank][:2]
    if not re.fullmatch(r"\W{1,4}", prefix) or [line.plain[: len(prefix)] for line in following] != [prefix] * 2:
        return lines
    below = [replace(line, role=LineRole.QUOTED) if line.plain.startswith(prefix) else line for line in lines[at:]]
    return lines[:at] + below


def _with_spilt_quotes(lines: list[BodyLine]) -> list[BodyLine]:
    """A program that wraps after it quotes leaves a line's last words unmarked, and those may be `end.`"""
    width = max((len(line.text.rstrip()) for line in lines if _is_quoted_prose(line)), default=0)
    width = min(width, USUAL_WIDTH)
    marked = list(lines)
    for start in range(1, len(lines)):
        if lines[start - 1].role is not LineRole.QUOTED:
            continue
        for at in range(start, min(start + MOST_SPILT_ROWS, len(lines))):
            above, line = lines[at - 1], lines[at]
            if line.role is LineRole.QUOTED or not was_wrapped(above, line, width) or ends_a_sentence(above):
                break
            quote_goes_on = at + 1 < len(lines) and lines[at + 1].role is LineRole.QUOTED
            if quote_goes_on or ends_a_sentence(line):
                marked[start : at + 1] = [replace(row, role=LineRole.QUOTED) for row in lines[start : at + 1]]
    return marked


def _is_quoted_prose(line: BodyLine) -> bool:
    return line.role is LineRole.QUOTED and line.text.count(" ") > 4  # a long link is never wrapped


def _with_buttons(lines: list[BodyLine]) -> list[BodyLine]:
    """A button made into text is its label and then its link, on one line or two. A `Reply` line may be wrapped."""
    buttons = set()
    for at, line in enumerate(lines):
        if link := _BUTTON_LINK.search(line.plain):
            buttons.add(at)
            if not any(map(str.isalnum, line.plain[: link.start()])):
                buttons.add(at - 1)
        elif ready_made := _READY_MADE.match(line.plain):
            buttons.add(at)
            if not ready_made["closed"]:
                closing = (to for to, later in enumerate(lines[at + 1 : at + 4], at + 1) if _closes_a_quote(later))
                buttons.update(range(at, next(closing, at) + 1))
    return [
        replace(line, role=LineRole.BUTTON) if at in buttons and line.role is LineRole.UNMARKED else line
        for at, line in enumerate(lines)
    ]


def _closes_a_quote(line: BodyLine) -> bool:
    return len(re.findall('["“”»]', line.plain)) % 2 == 1

"""What a program writes above the mail that it quotes: a block of headers, or a line that says who wrote it.

Both are known by their shape, which is the same in every language.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from service.mail.parsing.command_lines import is_command, is_talk
from service.mail.parsing.lines import BodyLine, LineRole
from service.mail.parsing.wrapping import NARROWEST, was_wrapped

_FIELD = re.compile(r"\*?(?P<label>[^\W\d_][^\d:;,!?<>@]{0,24}?)\*? ?:(?!//)")
_FROM_LABELS = frozenset({"from", "von", "de", "od", "da", "van", "från", "fra", "от", "发件人", "差出人"})
_TITLE = re.compile(r"[-_=—─*]{2,}+ ?[^\W\d_][^-_=—─*]{3,60}[-_=—─*]{2,}")
_QUOTE_TITLE = re.compile(
    r"\W*(?:begin forwarded message:|(?:original|forwarded|reply) (?:message|mail)\b)"
    r"|[-_=—─]{2,}+.{0,30}(?:origin|forward|ursprüng|weitergel|původn|oorspronk|transf|原始|исходн|пересыл)"
)
_ADDRESS = re.compile(r"\w@\w")
_AUTHOR = re.compile(r"\w@\w|seapost")
_TIME = re.compile(r"\d:\d\d")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d")
_VERBS = r"wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|nap[sí]\S{0,9}|píše|pisze|写道"
_WROTE = re.compile(rf"(?:{_VERBS}) ?:$")
_ENDS_WITHOUT_COLON = re.compile(rf"(?:{_VERBS}|geschrieben|\w@[\w.-]{{1,80}} ?[>)\]])[ .-]{{0,9}}$")


class Introduction(NamedTuple):
    start: int
    end: int
    is_header_block: bool


def introductions(lines: list[BodyLine]) -> Iterator[Introduction]:
    labels = [_label(line) for line in lines]
    at = 0
    while at < len(lines):
        found = None
        if lines[at].role is LineRole.UNMARKED and lines[at].plain:
            found = _header_block(lines, labels, at) or _attribution(lines, at)
        if found:
            yield found
        at = found.end if found else at + 1


def _header_block(lines: list[BodyLine], labels: list[str], start: int) -> Introduction | None:
    first = lines[start]
    is_titled = bool(_TITLE.match(first.plain))
    is_certain = bool(_QUOTE_TITLE.match(first.plain)) and (is_titled or first.plain.endswith(":"))
    if not (is_titled or is_certain or labels[start]):
        return None
    fields = _fields(lines, labels, start + (is_titled or is_certain))
    values = " ".join(lines[at].plain for at in fields)
    has_date, has_address = bool(_TIME.search(values) or _YEAR.search(values)), bool(_ADDRESS.search(values))
    has_sender = any(labels[at] in _FROM_LABELS for at in fields)
    # A signature's `Phone:` and `Mail:` lines have an address, but neither a date nor a sender.
    signs = is_titled + has_date + has_address + has_sender + (len(fields) >= 4 and (has_date or has_sender))
    is_run_together = is_titled and bool(_ADDRESS.search(first.plain))
    if is_certain or is_run_together or (len(fields) >= 2 and signs >= 2):
        last = max(fields, default=start)
        has_wrapped_subject = last + 1 < len(lines) and was_wrapped(lines[last], lines[last + 1], NARROWEST)
        return Introduction(start, last + 1 + has_wrapped_subject, is_header_block=True)
    return None


def _fields(lines: list[BodyLine], labels: list[str], start: int) -> list[int]:
    """The `Label: value` lines from here on. A blank line or a wrapped value may lie between two of them."""
    fields: list[int] = []
    for at in range(start, min(start + 12, len(lines))):
        line = lines[at]
        if line.role is not LineRole.UNMARKED or at > max(fields, default=start) + 2:
            break
        if labels[at]:
            fields.append(at)
        elif line.plain and (not fields or is_command(line)):
            break
    return fields


def _label(line: BodyLine) -> str:
    found = _FIELD.match(line.plain)
    if not found or found["label"].count(" ") > 2 or is_talk(line) or is_command(line):
        return ""
    return found["label"].strip()


def _attribution(lines: list[BodyLine], start: int) -> Introduction | None:
    """Such as `On 3 March 2026, Seapost <play@example.org> wrote:`, which may be wrapped."""
    first = lines[start]
    if not any(sign.search(first.plain) for sign in (_YEAR, _TIME, _AUTHOR, _WROTE)):
        return None
    text, found = "", None
    for at, line in enumerate(lines[start : start + 3], start):
        if line.role is not LineRole.UNMARKED or line.is_blank or is_command(line) or is_talk(line):
            break
        text = f"{text} {line.plain}"
        has_date_and_author = (_YEAR.search(text) or _TIME.search(text)) and _AUTHOR.search(text)
        if text.endswith(":") and (has_date_and_author or _WROTE.search(text)):
            return Introduction(start, at + 1, is_header_block=False)
        if has_date_and_author and _ENDS_WITHOUT_COLON.search(text):
            found = Introduction(start, at + 1, is_header_block=False)  # unless its last word is on the next line
    return found

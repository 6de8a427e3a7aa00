"""Dropping what a firm's server or a virus scanner adds at the very end of a mail, below any quote."""

import re

from service.mail.parsing.command_lines import is_command, is_move, is_play_in_plain_words, is_talk, names_a_place
from service.mail.parsing.lines import BodyLine

_FOOTER_SIGN = re.compile(
    r"""\b(?:ltd|llc|llp|plc|inc|gmbh|s\.\ ?r\.\ ?o|a\.\ ?s|b\.v|s\.a|sarl|hrb|ičo?|dič|ust-?id\w*|vat\ (?:no|number))\b
    |registered\ (?:in|office)|geschäftsführ|amtsgericht|sitz\ der|obchodním\ rejstříku|disclaimer|confidential
    |intended\ (?:recipient|only|solely)|vertraulich|důvěrn|before\ (?:you\ )?print|virus-?fre
    |(?:for|auf)\ vir(?:uses|en)
    |antivir|bez\ virů""",
    re.X,
)
_LINK = re.compile(r"https?://|\bwww\.")
_POSTSCRIPT = re.compile(r"(?:p\.? ?){1,3}s\b|(?:dovětek|nachtrag)\b")
MOST_AFTERTHOUGHT_LINES = 3


def without_footer(lines: list[BodyLine]) -> list[BodyLine]:
    """The lines up to the paragraph that opens a footer. The first is the sender's, and so is any with a move."""
    last_move = max((at for at, line in enumerate(lines) if is_move(line)), default=-1)
    has_text, paragraph = False, None
    for at, line in enumerate(lines):
        if line.is_blank:
            paragraph = at if has_text and at > last_move else None
        elif paragraph is not None and _is_footer_sign(line):
            return lines[:paragraph]
        elif paragraph == at - 1 and line.text.lstrip()[0].islower():
            paragraph = None  # no firm opens in lower case
        has_text = has_text or not line.is_blank
    return lines


def typed_below_quote(lines: list[BodyLine], *, has_signed_off: bool) -> list[BodyLine]:
    """What stands below the whole quote, when its sender wrote above it. Unless it is play, that is a footer."""
    shown = [line for line in lines if not line.is_blank]
    if not shown or any(map(names_a_place, shown)):
        return lines
    if _is_afterthought(shown[0]):
        return lines
    opens_with_command = is_command(shown[0]) and not is_talk(shown[0])
    has_link = any(_LINK.search(line.plain) and not _is_typed_talk(line) for line in shown)
    if has_signed_off or has_link or any(map(_is_footer_sign, shown)):
        return lines if is_move(shown[0]) or (opens_with_command and len(shown) == 1) else []
    if is_command(shown[0]) or any(map(is_move, shown)):
        return lines
    # A few words that would run nothing by themselves are left for the reader of plain words.
    return lines if len(shown) <= MOST_AFTERTHOUGHT_LINES and not any(map(is_command, shown)) else []


def _is_afterthought(line: BodyLine) -> bool:
    if _is_footer_sign(line) or _LINK.search(line.plain):
        return False
    return bool(_POSTSCRIPT.match(line.plain)) or (is_play_in_plain_words(line) and not is_talk(line))


def _is_footer_sign(line: BodyLine) -> bool:
    return bool(_FOOTER_SIGN.search(line.plain)) and not _is_typed_talk(line)


def _is_typed_talk(line: BodyLine) -> bool:
    return is_talk(line) and line.text.lstrip()[0].islower()

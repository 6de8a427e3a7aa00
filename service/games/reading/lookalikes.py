"""Lines of signatures and prose that would pass for account commands, such as `Name: Bob`."""

import re
from collections.abc import Sequence

from rules.language.words import normalised
from service.accounts.time_zones import zone_named
from service.base.addresses import ADDRESS_IN_TEXT
from service.games.reading.names import after_name

MAX_WORDS = 4
ADDRESS_CHANGE = re.compile(rf"(add|remove|delete)\b.*?({ADDRESS_IN_TEXT})", re.I)

_OPENING = re.compile(
    r"[\W_]{0,20}(?:\d{1,3}[.)]\s+\W{0,3})?(?P<verb>name|address|time[ -]?zone)(?![^\W\d_])(?P<rest>.*)", re.I
)
_FOOTER_LINK = re.compile(r"\W*(unsubscribe|resume)\W*", re.I)
_IS_LABEL = re.compile(r"[\s*_]*[:|=/,]|\s+[-–—]\s")
_NOT_IN_A_NAME = re.compile(
    r"[?!:@]|^(the|a|an|your|my|our|his|her|their|that|this|it|one|any|some)\b|\b(of|and|is|was|on|in|for|to|or)\b"
)
_ABOUT_A_PERSON = re.compile(
    r"[\W_]{0,20}(?:\d{1,3}[.)]\s+\W{0,3})?(?P<verb>report|block|unblock)(?:[\s:,]+|\W*$)(?P<rest>.*)"
)
_REPORTED = re.compile(r"scenario [\w-]+-[a-z2-7]{16}|message (#?\d|(from|of|by) )|<?[^\s@]+@\w")
_OFFICE_PROSE = re.compile(
    r"\b(attach|enclos|spam|junk|phishing|e-?mail)|^(is|was|will|has|back|to|for|of|on|from|in|by|due|as|any|it)\b"
)


def without_lookalikes(typed: str, names: Sequence[str] = ()) -> str:
    """`names` are the spellings of those at the table."""
    lines = [(line, at == 0) for at, line in enumerate(typed.split("\n"))]
    return "\n".join(
        "" if _is_prose_about_nobody(line, names, is_first=is_first) else _as_meant(line, is_first=is_first)
        for line, is_first in lines
    )


def _is_prose_about_nobody(line: str, names: Sequence[str], *, is_first: bool) -> bool:
    """`Report attached`, `Block C, Harbour Road`, or `Block red before he wins`."""
    opening = _ABOUT_A_PERSON.match(normalised(line[:400]))
    if opening is None:
        return False
    verb, rest = opening["verb"], opening["rest"].strip(" .*_\"'`“”")
    if not rest:
        return not is_first
    if verb == "unblock":
        return len(rest.split()) > MAX_WORDS
    if verb == "block":
        return not (after_name(names, rest) == "" or ("@" in rest and " " not in rest))
    if _REPORTED.match(rest) or after_name(names, rest.removeprefix("player ")) is not None:
        return False
    return not is_first or len(rest.split()) < 3 or bool(_OFFICE_PROSE.search(rest[:40]))


def _as_meant(line: str, *, is_first: bool) -> str:
    if not is_first and _FOOTER_LINK.fullmatch(line[:40]):
        return ""
    opening = _OPENING.match(normalised(line[:400]))
    if opening is None:
        return line
    verb, rest = opening["verb"], opening["rest"]
    words, is_label = rest.strip(" :*_"), bool(_IS_LABEL.match(rest))
    if verb == "address":
        return line if ADDRESS_CHANGE.match(words) else ""
    if is_label and (verb == "name" or not is_first):
        return ""
    if verb == "name":
        return line if 0 < len(words.split()) <= MAX_WORDS and not _NOT_IN_A_NAME.search(words) else ""
    return f"timezone {words}" if zone_named(words) or 0 < len(words.split()) <= 2 else ""

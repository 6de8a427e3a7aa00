"""Lines of signatures and prose that would pass for account commands, such as `Name: Bob`."""

import re

from rules.language.words import normalised
from service.accounts.time_zones import zone_named
from service.inbox.errands import ADDRESS_CHANGE

MAX_WORDS = 4

_OPENING = re.compile(
    r"[\W_]{0,20}(?:\d{1,3}[.)]\s+\W{0,3})?(?P<verb>name|address|time[ -]?zone)(?![^\W\d_])(?P<rest>.*)", re.I
)
_FOOTER_LINK = re.compile(r"\W*(unsubscribe|resume)\W*", re.I)
_IS_LABEL = re.compile(r"[\s*_]*[:|=/,]|\s+[-–—]\s")
_NOT_IN_A_NAME = re.compile(
    r"[?!:@]|^(the|a|an|your|my|our|his|her|their|that|this|it|one|any|some)\b|\b(of|and|is|was|on|in|for|to|or)\b"
)


def without_lookalikes(typed: str) -> str:
    lines = typed.split("\n")
    return "\n".join(_as_meant(line, is_first=at == 0) for at, line in enumerate(lines))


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

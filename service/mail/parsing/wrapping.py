"""Mending the lines that a program broke at about 72 columns, and left no sign of it."""

import re
from itertools import pairwise

from rules.language.reading import MAX_COMMAND_LENGTH
from rules.language.words import FILLERS, words_of
from service.mail.parsing.command_lines import is_command, is_game_word, is_talk
from service.mail.parsing.lines import BodyLine

NARROWEST = 68
WIDEST = 80

_BULLET = re.compile(r"[-*•·] |\d{1,2}[.)] ")
_SENTENCE_END = re.compile(r"""[.!?:…。]["'”’)]?$""")


def was_wrapped(above: BodyLine, below: BodyLine, width: int) -> bool:
    """Whether the first word below would not have fitted above, in lines of that width."""
    if not above.plain or not below.plain:
        return False
    length = len(above.text.rstrip())
    return max(length, width) <= WIDEST and length + 1 + len(below.plain.split()[0]) > max(width, NARROWEST)


def ends_a_sentence(line: BodyLine) -> bool:
    return bool(_SENTENCE_END.search(line.plain))


def rejoined(passage: list[BodyLine]) -> list[BodyLine]:
    width = max((len(line.text.rstrip()) for line in passage if " " in line.plain), default=0)
    whole: list[BodyLine] = passage[:1]
    for above, below in pairwise(passage):
        if (
            len(whole[-1].text) < MAX_COMMAND_LENGTH
            and was_wrapped(above, below, width)
            and _goes_on(whole[-1], above, below)
        ):
            whole[-1] = BodyLine(f"{whole[-1].text.rstrip()} {below.text.lstrip()}")
        else:
            whole.append(below)
    return whole


def _goes_on(so_far: BodyLine, above: BodyLine, below: BodyLine) -> bool:
    if _BULLET.match(below.plain):
        return False
    if is_command(so_far) and not is_talk(so_far):
        return _commands_go_on(above, below)
    in_mid_sentence = not ends_a_sentence(above)
    if is_command(below):
        # The last word of a sentence may be `end.`
        return in_mid_sentence and ends_a_sentence(below) and below.text.lstrip()[0].islower() and not is_talk(below)
    return in_mid_sentence or below.plain.count(" ") > 2


def _commands_go_on(above: BodyLine, below: BodyLine) -> bool:
    """Joining two whole commands does no harm, as the parser needs no `;` between them. Joining a name to one does."""
    words = words_of(below.plain.partition(";")[0])
    if above.plain.endswith(";") or not words or is_talk(BodyLine(" ".join(words))):
        return False
    is_unfinished = above.plain.split()[-1] in ("to", "for", "from", "say", "tell")
    return is_unfinished or ";" in below.plain or all(is_game_word(word) or word in FILLERS for word in words)

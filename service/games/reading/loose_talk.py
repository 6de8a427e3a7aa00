"""Which of the words that are no move go to the table, and in how many lines."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from rules import Action
from rules.engine.submissions import MAX_COMMANDS
from rules.language.reading import MAX_LINES
from service.games.command_set import MAX_SAY_LENGTH, SAY, TALK
from service.games.reading.reading import Reading

MAX_PIECES = 10  # of one long `say`
MAX_TALK_LENGTH = MAX_PIECES * MAX_SAY_LENGTH


def with_talk_placed(reading: Reading, text: str, talk_is_on: bool) -> Reading:
    """The lines below a `say` belong to it. Other talk stays in `talk`, unless the writer has switched it on."""
    if reading.refusal:
        return reading
    actions, loose = _with_further_lines(reading.actions, text, reading.talk)
    switches = [action.args[0] == "on" for action in actions if action.form == TALK]
    if loose and (switches[-1] if switches else talk_is_on) and len(actions) < MAX_COMMANDS:
        actions, loose = [*actions, SAY(" ".join(loose))], []
    split = [piece for action in actions for piece in (_pieces(action) if action.form == SAY else [action])]
    return replace(reading, actions=split if len(split) <= MAX_COMMANDS else actions, talk="\n".join(loose))


def _with_further_lines(actions: Sequence[Action], text: str, talk: str) -> tuple[list[Action], list[str]]:
    """The actions, and the lines of talk that follow no `say`."""
    joined, saying = list(actions), None
    says = [at for at, action in enumerate(actions) if action.form == SAY]
    lines = filter(None, map(str.strip, text.splitlines())) if says and talk else ()
    for line in islice(lines, MAX_LINES):
        rest = None if saying is None else _without_line(talk, line)
        if saying is not None and rest is not None:
            joined[saying], talk = SAY(f"{joined[saying].args[0]} {line}"), rest
        else:
            saying = says.pop(0) if says and actions[says[0]].args[0] in line else None
    return joined, [line.strip() for line in talk.splitlines() if line.strip()]


def _without_line(talk: str, line: str) -> str | None:
    """None if the line is no talk. It must open a sentence there, since `end` may also be a word in one."""
    before, found, after = talk.partition(line)
    opens_a_sentence = before.rstrip(" ")[-1:] in ("", "\n", ".", "!", "?")
    return before + after if found and opens_a_sentence and not after[:1].strip() else None


def _pieces(say: Action) -> list[Action]:
    """What is too long even for several lines stays whole, and is refused aloud."""
    words = say.args[0]
    if not MAX_SAY_LENGTH < len(words) <= MAX_TALK_LENGTH:
        return [say]
    return [SAY(piece) for piece in textwrap.wrap(words, MAX_SAY_LENGTH, break_on_hyphens=False)]

"""Which of the words that are no move go to the table, and in how many lines."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from rules import Action
from rules.engine.submissions import MAX_COMMANDS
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
    loose = [line.strip() for line in talk.splitlines() if line.strip()]
    joined, taken = list(actions), set()
    says = [at for at, action in enumerate(actions) if action.form == SAY]
    is_loose, saying = set(loose), None
    for line in filter(None, map(str.strip, text.splitlines())) if says and loose else ():
        if saying is not None and line in is_loose:
            joined[saying] = SAY(f"{joined[saying].args[0]} {line}")
            taken.add(line)
        else:
            saying = says.pop(0) if says and actions[says[0]].args[0] in line else None
    return joined, [line for line in loose if line not in taken]


def _pieces(say: Action) -> list[Action]:
    """What is too long even for several lines stays whole, and is refused aloud."""
    words = say.args[0]
    if not MAX_SAY_LENGTH < len(words) <= MAX_TALK_LENGTH:
        return [say]
    return [SAY(piece) for piece in textwrap.wrap(words, MAX_SAY_LENGTH, break_on_hyphens=False)]

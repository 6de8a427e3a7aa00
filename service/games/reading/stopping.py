"""`stop` ends all of a person's mail, so it acts at once only as the whole reply."""

import re
from dataclasses import replace

from rules import Refusal
from rules.state.message import Message
from service.games.reading.reading import Reading
from service.games.reading.situations import Asked

STOP = "stop"
WHY_WE_ASK = Message(
    "`stop` ends all mail from Seapost, in all your games. It stood among other words, so we ask first."
)

_WORD = re.compile(r"\w+")


def with_stop_checked(reading: Reading, text: str, asked: Asked) -> Reading:
    if any(action.type == STOP for choice in reading.choices for action in choice):
        return replace(reading, refusal=Refusal("unclear", WHY_WE_ASK))
    stops = [action for action in reading.actions if action.type == STOP]
    if not stops or is_plainly_stop(text, asked):
        return reading
    others = [action for action in reading.actions if action.type != STOP]
    choices = [others, stops[:1]] if others else [stops[:1]]
    return replace(reading, actions=(), choices=choices, refusal=Refusal("unclear", WHY_WE_ASK))


def is_plainly_stop(text: str, asked: Asked) -> bool:
    """For a reply that was read as `stop`: whether it is that one word, or agrees to a mail that asked about it."""
    words = _WORD.findall(text.lower())
    was_asked = STOP in asked.quick_replies or STOP in (asked.yes or "").split("\n")
    return len(words) == 1 or (was_asked and STOP not in words)

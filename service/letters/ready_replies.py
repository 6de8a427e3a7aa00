"""The ready-made replies of a mail, and the letters that tie them to its picture."""

import re

from rules import Suggestion
from rules.board.places import Place
from service.games.bot_seats import advisor_for
from service.letters.content import Ready
from service.letters.reader import Reader

LETTERS = "abcdef"


def ready_replies(reader: Reader) -> tuple[list[Ready], dict[Place, str]]:
    if not (reader.may_move and reader.view.legal):
        return [], {}
    suggestions = advisor_for(reader.player).suggest(reader.view)
    places = dict.fromkeys(place for suggestion in suggestions for place in suggestion.places)
    letters = dict(zip(places, LETTERS, strict=False))
    return [_ready(reader, suggestion, letters) for suggestion in suggestions], letters


def _ready(reader: Reader, suggestion: Suggestion, letters: dict[Place, str]) -> Ready:
    colours = "|".join(reader.view.seats)
    why = re.sub(rf"\b({colours})\b", lambda colour: reader.match.names[colour[0]], suggestion.why)
    return Ready(suggestion.commands, why, [letters[place] for place in suggestion.places if place in letters])

"""The ready-made replies of a mail, and the letters that tie them to its picture."""

import re

from rules import Suggestion
from rules.board.places import Place
from service.games.advisors import advisor_for
from service.games.announcements import PauseWanted
from service.games.models import PausedBy
from service.letters.content import Ready
from service.letters.reader import Reader
from service.orders.forms import AUTO_ROLL

LETTERS = "abcdef"


def ready_replies(reader: Reader) -> tuple[list[Ready], dict[Place, str]]:
    if not (reader.may_move and reader.view.legal):
        return _about_the_table(reader), {}
    suggestions = advisor_for(reader.player).suggest(reader.view)
    places = dict.fromkeys(place for suggestion in suggestions for place in suggestion.places)
    letters = dict(zip(places, LETTERS, strict=False))
    replies = [_ready(reader, suggestion, letters) for suggestion in suggestions]
    return [*replies, *_sparing_the_question(reader), *_about_the_table(reader)], letters


def _sparing_the_question(reader: Reader) -> list[Ready]:
    if reader.wait is None:
        return []
    if reader.wait.waiting_for == "roll" and not (reader.has_a_choice or reader.player.book.one_of(AUTO_ROLL)):
        return [Ready("roll; auto roll on", "and we roll for you from now on, so cards are played after the roll")]
    if reader.wait.waiting_for not in ("discard", "gold"):
        return []
    choice = advisor_for(reader.player).least_harm(reader.view)
    return [Ready(f"{choice}; auto {reader.wait.waiting_for} on", "and we choose for you from now on")]


def _about_the_table(reader: Reader) -> list[Ready]:
    if reader.game.is_over:
        return []
    if reader.game.paused_by == PausedBy.AGREEMENT:
        return [Ready("unpause", "when you want to play on")]
    if any(isinstance(told.event, PauseWanted) for told in reader.untold) and not reader.player.wants_pause_at:
        return [Ready("pause", "to agree to a pause")]
    return []


def _ready(reader: Reader, suggestion: Suggestion, letters: dict[Place, str]) -> Ready:
    colours = "|".join(reader.view.seats)
    why = re.sub(rf"\b({colours})\b", lambda colour: reader.match.names[colour[0]], suggestion.why)
    return Ready(suggestion.commands, why, [letters[place] for place in suggestion.places if place in letters])

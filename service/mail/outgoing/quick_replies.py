"""The ready-made replies of a mail, and the letters that tie them to its picture."""

import re

from rules import Suggestion
from rules.board.places import Place
from service.games.events import PauseWanted
from service.games.models import PausedBy
from service.games.orders.forms import AUTO_ROLL
from service.games.play.advisors import advisor_for
from service.mail.outgoing.content import QuickReply
from service.mail.outgoing.recipient import Recipient

LETTERS = "abcdef"


def quick_replies(reader: Recipient) -> tuple[list[QuickReply], dict[Place, str]]:
    if not (reader.may_move and reader.view.legal):
        return _about_the_table(reader), {}
    suggestions = advisor_for(reader.player).suggest(reader.view)
    places = dict.fromkeys(place for suggestion in suggestions for place in suggestion.places)
    letters = dict(zip(places, LETTERS, strict=False))
    replies = [_ready(reader, suggestion, letters) for suggestion in suggestions]
    return [*replies, *_sparing_the_question(reader), *_about_the_table(reader)], letters


def _sparing_the_question(reader: Recipient) -> list[QuickReply]:
    if reader.wait is None:
        return []
    if reader.wait.waiting_for == "roll" and not (reader.has_a_choice or reader.player.book.one_of(AUTO_ROLL)):
        return [QuickReply("roll; auto roll on", "and we roll for you from now on, so cards are played after the roll")]
    if reader.wait.waiting_for not in ("discard", "gold"):
        return []
    choice = advisor_for(reader.player).least_harm(reader.view)
    return [QuickReply(f"{choice}; auto {reader.wait.waiting_for} on", "and we choose for you from now on")]


def _about_the_table(reader: Recipient) -> list[QuickReply]:
    if reader.game.is_over:
        return []
    if reader.game.paused_by == PausedBy.AGREEMENT:
        return [QuickReply("unpause", "when you want to play on")]
    if any(isinstance(logged.event, PauseWanted) for logged in reader.untold) and not reader.player.wants_pause_at:
        return [QuickReply("pause", "to agree to a pause")]
    return []


def _ready(reader: Recipient, suggestion: Suggestion, letters: dict[Place, str]) -> QuickReply:
    colours = "|".join(reader.view.seats)
    why = re.sub(rf"\b({colours})\b", lambda colour: reader.loaded.names[colour[0]], suggestion.why)
    return QuickReply(suggestion.commands, why, [letters[place] for place in suggestion.places if place in letters])

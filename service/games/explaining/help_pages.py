"""What a player can do at this moment, and the full list of commands."""

from collections import Counter

import rules
from rules import Scenario
from rules.engine.hosting import offers_can_be_made
from rules.engine.legal import ask_of
from rules.frame.forms import Form
from rules.state.message import CommandText, Message, plural, sentences
from service.games.command_set import command_set
from service.games.explaining.rule_texts import basics
from service.games.explaining.standing import what_is_awaited
from service.games.loading import LoadedGame
from service.games.models import Player

_PLAIN_WORDS = Message(
    "Write in your own words, or send just the letter of a ready-made reply. If we are not sure what you mean, we ask "
    "before anything is played."
)
_QUESTIONS = Message("You can ask us about prices, your hand, the score, the deadline, a card or a rule.")
_TALK = Message("To talk to the table, begin a line with `say`.")
_ALL = Message("`help all` gives the rules and every command.")


def short_help(loaded: LoadedGame, player: Player) -> list[Message]:
    rules_in_short = [] if player.seat else basics(loaded.scenario)
    return [*options(loaded, player), *rules_in_short, _PLAIN_WORDS, sentences(_QUESTIONS, _TALK, _ALL)]


def unknown_question() -> Message:
    return sentences(Message("We cannot answer that question."), _QUESTIONS, _TALK, _ALL)


def options(loaded: LoadedGame, player: Player) -> list[Message]:
    if player.is_invited:
        return [Message("You can take your seat with `join`, or decline with `no`.")]
    if not player.may_move:
        return [what_is_awaited(loaded, player)]
    view = loaded.view(player)
    assert player.seat is not None
    counts = Counter(action.type for action in view.legal)
    lines: list[Message] = []
    for action in {action.type: action for action in reversed(view.legal)}.values():
        line = Message("`{example}`: {about}", example=CommandText(action.command), about=action.form.about)
        others = plural(
            "There is {count} other way to do so.", "There are {count} other ways to do so.", counts[action.type] - 1
        )
        lines.insert(0, sentences(line, others if counts[action.type] > 1 else None))
    if offers_can_be_made(view) and view.hand.total:
        lines.append(Message("You can offer a trade, as in `offer 1 wool for 1 ore`."))
    if any(wait.seat == player.seat for wait in rules.waiting(view)):
        return [sentences(ask_of(view, player.seat).request, Message("This is what you can do now:")), *lines]
    ahead = Message("Meanwhile you can plan ahead, as in `plan buy card`, or tell us until which day you are away.")
    return [what_is_awaited(loaded, player), *lines, ahead]


def all_commands(scenario: Scenario) -> list[Message]:
    return [command_help(form) for form in command_set().forms_in(scenario)]


def command_help(form: Form) -> Message:
    return Message("{about} Example: `{example}`", about=form.about, example=CommandText(form.example))

"""From a form of the table to a submission, and from its result to words."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from rules import RESOURCES, Action, Refusal
from rules.state.refusal import listing
from service.base.database import transactional
from service.base.errors import NotFound
from service.base.rate_limits import RateLimit
from service.games.history.steps import watch
from service.games.models import Channel
from service.games.play.commands import command_set
from service.games.play.submit import Commands, Submission, Submitted, read, submit

# Talk and orders carry no version, so a second tap is known by its page and its commands.
SAME_FORM = RateLimit("same form", most=1, per=timedelta(hours=1))

_WARNINGS = {
    "resign": "Resign? You go out of the game for good, and your pieces stay on the board.",
    "leave": "Hand your seat to a bot? You can take it back, unless the host gives it to a substitute first. "
    "If you are the last person at the table, the game ends.",
    "cancel_game": "Call off this game for everyone?",
}


@dataclass(frozen=True)
class Feedback:
    said: str = ""
    trouble: str = ""
    status: int = 200
    warning: str = ""  # about commands that wait to be confirmed
    to_confirm: str = ""


@transactional
def send(game_id: str, user_id: int, form: Mapping[str, str]) -> Feedback:
    """Raises `Stale` for a move from a page that is out of date."""
    loaded, player = watch(game_id, user_id)
    if player is None:
        raise NotFound("no_seat", "You are watching this game, and have no seat in it.")
    try:
        actions = read(loaded, _commands_in(form))
    except Refusal as refusal:
        return Feedback(trouble=refusal.message, status=422)
    commands = "\n".join(action.command for action in actions)
    if "sure" not in form and (warning := _warning_about(actions)):
        return Feedback(warning=warning, to_confirm=commands)
    if "page" in form and not SAME_FORM.take(_digest(player.id, form["page"], commands)):
        return Feedback(said="That was sent twice, and counts once.")
    version = _number(form.get("version", "")) if any(map(_is_a_move, actions)) else None
    submission = Submission(actions, Channel.WEB, versions=None if version is None else [version])
    return _answer_to(submit(game_id, user_id, submission))


def _commands_in(form: Mapping[str, str]) -> Commands:
    """A form holds typed `commands`, or the `type` of one and a field for each slot: `give.ore` for cards."""
    known = command_set().grammar.forms.get(form.get("type", ""))
    if known is None:
        return form.get("commands", "")
    action: dict[str, Any] = {"type": known.type}
    for slot in known.slots:
        if slot.kind == "cards":
            action[slot.name] = {kind: _number(form.get(f"{slot.name}.{kind}") or "0") for kind in RESOURCES}
        elif value := " ".join(form.get(slot.name, "").split()):
            action[slot.name] = value
    return [action]


def _number(typed: str) -> int:
    """-1, which is no version and no amount, for anything but a number."""
    typed = typed.strip()
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 10 else -1


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _is_a_move(action: Action) -> bool:
    command = command_set().by_type.get(action.type)
    return command is None or command.is_like_a_move


def _warning_about(actions: Sequence[Action]) -> str | None:
    for action in actions:
        command = command_set().by_type.get(action.type)
        if action.type in _WARNINGS or (command and command.confirm_by_mail):
            return _WARNINGS.get(action.type, f"{action.form.about} Are you sure?")
    return None


def _answer_to(submitted: Submitted) -> Feedback:
    result, names, seat = submitted.result, submitted.loaded.names, submitted.player.seat
    sentences = []
    for done in result.applied:
        sentences += [done.note] if done.note else [event.text(names, seat) for event in done.events]
    said = " ".join(sentences)
    if result.refusal is None:
        return Feedback(said)
    trouble = [result.refusal.message]
    if result.applied or result.undone or result.untried:
        trouble.insert(0, f"`{result.refused}` was refused.")
    fates = {"Done": [done.action for done in result.applied], "Taken back": result.undone, "Not tried": result.untried}
    trouble += [f"{fate}: {listing([f'`{each}`' for each in actions])}." for fate, actions in fates.items() if actions]
    return Feedback(said, " ".join(trouble), 422)

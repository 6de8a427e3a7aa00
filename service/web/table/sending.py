"""From a form of the table to a submission, and from its result to words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules import RESOURCES
from rules.state.message import Message
from rules.state.refusal import listing
from service.games.command_set import command_set
from service.games.models import Channel
from service.games.play.submit import Submission, Submitted, submit
from service.games.reading.submissions import Commands
from service.web.site.visitor import words


@dataclass(frozen=True)
class Feedback:
    said: str = ""
    trouble: str = ""
    status: int = 200
    warning: str = ""  # about commands that wait to be confirmed
    to_confirm: str = ""


def send(game_id: str, user_id: int, form: Mapping[str, str]) -> Feedback:
    """Raises `Stale` for a move from a page that is out of date."""
    submission = Submission(
        _commands_in(form),
        Channel.WEB,
        page_version=_number(form.get("version", "")),
        origin=f"page {game_id} {form['page']}" if "page" in form else None,
        warn_first="sure" not in form,
    )
    submitted = submit(game_id, user_id, submission)
    if submitted.warning:
        commands = "\n".join(action.command for action in submitted.result.untried)
        return Feedback(warning=words(submitted.warning), to_confirm=commands)
    if submitted.is_repeat:
        return Feedback(said=words(Message("That was sent twice, and counts once.")))
    return _answer_to(submitted)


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


def _answer_to(submitted: Submitted) -> Feedback:
    result, names, seat = submitted.result, submitted.loaded.names, submitted.player.seat
    sentences = []
    for done in result.applied:
        sentences += (
            [words(done.note, names, seat)] if done.note else [event.text(names, seat) for event in done.events]
        )
    said = " ".join(sentences)
    if result.refusal is None:
        return Feedback(said)
    trouble = [result.refusal.message]
    if result.refused and (result.applied or result.undone or result.untried):
        trouble.insert(0, f"`{result.refused}` was refused.")
    fates = {"Done": [done.action for done in result.applied], "Taken back": result.undone, "Not tried": result.untried}
    trouble += [f"{fate}: {listing([f'`{each}`' for each in actions])}." for fate, actions in fates.items() if actions]
    return Feedback(said, " ".join(trouble), 422)

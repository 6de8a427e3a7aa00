"""Turn a form of the table into a submission, and its result into feedback."""

from dataclasses import dataclass
from typing import Any

from flask import request

from rules import RESOURCES
from rules.state.message import CommandText, Listing, Message, quoted, sentences
from service.base.errors import Invalid, Stale
from service.base.form_numbers import count_in, index_in
from service.base.templating import set_seats
from service.games.command_set import command_set
from service.games.models import Channel
from service.games.play.execution import Result
from service.games.play.submit import Submission, submit
from service.games.reading.submissions import Commands

MAX_CARDS = 99  # the rules say what is too many; this keeps out nonsense
NO_VERSION = -1

_STALE = Message("The game had moved on, so nothing was done. This is the board as it stands now.")


@dataclass(frozen=True)
class Feedback:
    done: Message | None = None
    problem: Message | None = None
    status: int = 200
    warning: Message | None = None  # about commands that wait to be confirmed
    to_confirm: str = ""


def send_form(game_id: str, user_id: int) -> Feedback:
    form = request.form
    try:
        submission = Submission(
            _commands_in_form(),
            Channel.WEB,
            page_version=index_in("version", NO_VERSION),
            origin=f"page {game_id} {form['page']}" if "page" in form else None,
            warn_first="sure" not in form,
        )
        submitted = submit(game_id, user_id, submission)
    except Stale:
        return Feedback(problem=_STALE, status=409)
    except Invalid as failure:
        return Feedback(problem=failure.sentence, status=failure.status)
    set_seats(submitted.loaded.names, submitted.player.seat)
    result = submitted.result
    if submitted.warning:
        return Feedback(warning=submitted.warning, to_confirm="\n".join(action.command for action in result.untried))
    if submitted.is_repeat:
        return Feedback(Message("That was sent twice, and counts once."))
    return Feedback(_what_was_done(result), _what_was_refused(result), 422 if result.refusal else 200)


def _commands_in_form() -> Commands:
    """A form holds typed `commands`, or the `type` of one and a field for each slot: `give.ore` for cards."""
    known = command_set().grammar.forms.get(request.form.get("type", ""))
    if known is None:
        return request.form.get("commands", "")
    action: dict[str, Any] = {"type": known.type}
    for slot in known.slots:
        if slot.kind == "cards":
            label = Message("An amount of cards")
            action[slot.name] = {kind: count_in(f"{slot.name}.{kind}", label, MAX_CARDS) for kind in RESOURCES}
        elif value := " ".join(request.form.get(slot.name, "").split()):
            action[slot.name] = value
    return [action]


def _what_was_done(result: Result) -> Message | None:
    parts = []
    for applied in result.applied:
        parts += [applied.note] if applied.note else [event.sentence() for event in applied.events]
    return sentences(*parts) if parts else None


def _what_was_refused(result: Result) -> Message | None:
    if result.refusal is None:
        return None
    parts, done = [result.refusal.sentence], [applied.action for applied in result.applied]
    if result.refused and (done or result.undone or result.untried):
        parts.insert(0, Message("`{command}` was refused.", command=CommandText(str(result.refused))))
    for message, actions in (
        (Message("Done: {commands}."), done),
        (Message("Taken back: {commands}."), result.undone),
        (Message("Not tried: {commands}."), result.untried),
    ):
        if actions:
            parts.append(message.with_params(commands=Listing(quoted(action.command) for action in actions)))
    return sentences(*parts)

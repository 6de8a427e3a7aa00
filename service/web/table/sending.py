"""Turn a form of the table into a submission, and its result into feedback."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import request

from rules import RESOURCES
from rules.state.message import CommandText, Listing, Message, quoted, sentences
from service.base.errors import Invalid, Stale
from service.base.form_numbers import count_in, index_in
from service.base.templating import set_seats
from service.base.wording import lines_of
from service.games.command_set import HELP, HELP_ALL, command_set
from service.games.models import Channel
from service.games.play.execution import Result
from service.games.play.quick_replies import MOST_REPLIES, ReadyMade, as_quick_replies
from service.games.play.remarks import on_talk, reply_that_sends_talk, understood
from service.games.play.submit import Submission, Submitted, submit
from service.games.reading.situations import Asked
from service.games.reading.submissions import Commands, Prose

MAX_CARDS = 99  # the rules say what is too many; this keeps out nonsense
NO_VERSION = -1
CHOICE_SEPARATOR = "\t"

_STALE = Message("The game had moved on, so nothing was done. This is the board as it stands now.")


@dataclass(frozen=True)
class Feedback:
    done: Message | None = None
    problem: Message | None = None
    status: int = 200
    warning: Message | None = None  # about commands that wait to be confirmed
    to_confirm: str = ""
    answers: Sequence[Message] = ()
    choices: Sequence[ReadyMade] = ()  # what the typed words may have meant, or a way to send their talk

    @property
    def choices_for_the_form(self) -> str:
        return CHOICE_SEPARATOR.join(choice.commands.replace(CHOICE_SEPARATOR, " ") for choice in self.choices)

    @property
    def needs_the_page(self) -> bool:
        """Whether it is more than a notice that can wait for the next page."""
        return bool(self.problem or self.warning or self.answers or self.choices)


def send_form(game_id: str, user_id: int) -> Feedback:
    form = request.form
    try:
        submission = Submission(
            _commands_in_form(),
            Channel.WEB,
            page_version=index_in("version", NO_VERSION),
            page_head=index_in("head"),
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
    return Feedback(
        _what_was_done(submitted),
        _what_was_refused(result),
        422 if result.refusal else 200,
        answers=[*submitted.answers, *_help_lines(result), *on_talk(submitted)],
        choices=_choices(submitted),
    )


def _choices(submitted: Submitted) -> list[ReadyMade]:
    loaded = submitted.loaded
    choices = as_quick_replies(submitted.reading.choices, loaded.view(submitted.player) if loaded.has_started else None)
    return [*choices, *filter(None, [reply_that_sends_talk(submitted)])]


def _typed_words() -> Prose:
    """While choices are shown, a letter or a yes answers them."""
    choices = [line for line in request.form.get("choices", "").split(CHOICE_SEPARATOR) if line][:MOST_REPLIES]
    asked = Asked(choices, yes=choices[0] if len(choices) == 1 else None) if choices else None
    return Prose(request.form.get("commands", ""), asked)


def _commands_in_form() -> Commands:
    """A form holds typed `commands`, or the `type` of one and a field for each slot: `give.ore` for cards."""
    known = command_set().grammar.forms.get(request.form.get("type", ""))
    if known is None:
        return _typed_words() if "typed" in request.form else request.form.get("commands", "")
    action: dict[str, Any] = {"type": known.type}
    for slot in known.slots:
        if slot.kind == "cards":
            label = Message("An amount of cards")
            action[slot.name] = {kind: count_in(f"{slot.name}.{kind}", label, MAX_CARDS) for kind in RESOURCES}
        elif value := " ".join(request.form.get(slot.name, "").split()):
            action[slot.name] = value
    return [action]


def _what_was_done(submitted: Submitted) -> Message | None:
    parts = [said] if (said := understood(submitted)) else []
    for applied in submitted.result.applied:
        if applied.action.form not in (HELP, HELP_ALL):
            parts += [applied.note] if applied.note else [event.sentence() for event in applied.events]
    parts += submitted.by_orders
    return sentences(*parts) if parts else None


def _help_lines(result: Result) -> list[Message]:
    notes = [done.note for done in result.applied if done.note and done.action.form in (HELP, HELP_ALL)]
    return [line for note in notes for line in lines_of(note)]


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

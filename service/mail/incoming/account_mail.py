"""Mail that is about no one game: to Seapost's own address, or in reply to what we answered there.

Anyone can forge a From. So with no key nothing changes, and we ask the account's own address to confirm.
"""

import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress

from flask import current_app

import rules
from rules import Action, Refusal
from rules.language.grammar import Grammar
from rules.language.reading import read_commands
from rules.language.slots import Context
from service.accounts.models import ReplyKey, User
from service.base.database import db
from service.base.errors import Failure
from service.base.tokens import digest_of
from service.delivery.inbox import MailResult, MailStatus
from service.games.commands.table_commands import BOARD, HELP
from service.games.lobby.joining import JOIN, NO
from service.mail.incoming.answer_limits import answer_idly
from service.mail.incoming.lookalikes import without_lookalikes
from service.mail.parsing.message import Mail
from service.profile.commands import RESEND, Errand, Visit
from service.profile.new_game_command import NEW, request_in, without_requests

_IS_A_REPLY = re.compile(r"\w{1,6} ?[:：]")


class ErrandSet:
    """Rooms declare their errands, and `app.py` puts them together."""

    def __init__(self, errands: Sequence[Errand]) -> None:
        self.by_type = {errand.form.type: errand for errand in (NEW, *errands)}
        self.grammar = Grammar([HELP, BOARD, JOIN, NO, *(errand.form for errand in errands)])


def _errands() -> ErrandSet:
    errands: ErrandSet = current_app.extensions["seapost.errands"]
    return errands


def errands_in(typed: str) -> list[Action]:
    """Raises a `Refusal` for a line that is nearly a command."""
    actions = read_commands(
        without_requests(without_lookalikes(typed)),
        Context(words=frozenset()),
        grammar=_errands().grammar,
        lenient=True,
    )
    if request := request_in(typed):
        actions.append(NEW.form(request))
    return list(dict.fromkeys(RESEND() if action.form == BOARD else action for action in actions))


def keyless_errands(mail: Mail, typed: str) -> list[Action]:
    """From the body, or else from a subject that the sender wrote."""
    subject = "" if _IS_A_REPLY.match(mail.subject) else mail.subject
    for text in (typed, subject):
        if actions := [action for action in errands_in(text) if action.form not in (JOIN, NO)]:
            return actions
    return []


def asks_for_something(mail: Mail, typed: str, *, only_a_game: bool = False) -> bool:
    with suppress(Refusal):
        return any(action.form == NEW.form or not only_a_game for action in keyless_errands(mail, typed))
    return False


def serve(user: User, key: ReplyKey | None, mail: Mail, typed: str) -> MailResult:
    try:
        actions = _meant(key, typed) if key else keyless_errands(mail, typed)
        if not actions:
            return _explain(user, mail)
        if all(action.form in (HELP, NO) or _errands().by_type[action.type].only_shows for action in actions):
            return _show(user, mail, actions)
        return _change(key, mail, actions) if key else _ask_to_confirm(user, mail, actions)
    except (Refusal, Failure) as error:
        paragraphs = [f"Nothing was done. {error.message}"]
        answer_idly(mail, "refusal", user.id, subject="Not done", paragraphs=paragraphs, sections=_guide())
        return MailResult(MailStatus.REFUSED, error.code)


def _meant(key: ReplyKey, typed: str) -> list[Action]:
    actions = errands_in(typed)
    forms = [action.form for action in actions]
    if key.confirms and NO in forms:
        return [NO()]
    if key.confirms and JOIN in forms:
        actions = [*errands_in(key.confirms), *actions]
    return [action for action in dict.fromkeys(actions) if action.form not in (JOIN, NO)]


def _run(user: User, actions: Sequence[Action], *, on_trial: bool = False) -> list[str]:
    """All or nothing. Returns the lines to tell."""
    known = _errands().by_type
    errands = [(known[action.type], action.args) for action in actions if action.type in known]
    with db.session.begin_nested() as savepoint:
        notes = [errand.perform(Visit(user), *args) for errand, args in errands]
        for errand, _ in errands:
            if errand.afterwards:
                errand.afterwards(user)
        if on_trial:
            savepoint.rollback()
    return [line for note in notes if note for line in note.split("\n")]


def _show(user: User, mail: Mail, actions: Sequence[Action]) -> MailResult:
    forms = [action.form for action in actions]
    lines = ["Nothing was done."] if NO in forms else _run(user, actions)
    if HELP in forms:
        lines.append("Seapost is Catan: Seafarers, played by mail. For the rules, reply help to a mail of your game.")
        answer_idly(mail, "receipt", user.id, subject="How Seapost works", paragraphs=lines, sections=_guide())
    elif lines:
        answer_idly(mail, "receipt", user.id, subject=f"You asked: {_listed(actions)}", paragraphs=lines)
    return MailResult(MailStatus.RAN)


def _ask_to_confirm(user: User, mail: Mail, actions: Sequence[Action]) -> MailResult:
    _run(user, actions, on_trial=True)  # so that no one confirms what would then be refused
    paragraphs = [
        f"A mail from {mail.sender} asks for this: `{_listed(actions)}`.",
        "Anyone can put your address on a mail, so please confirm it. If it was not you, do nothing.",
    ]
    answer_idly(
        mail,
        "confirm",
        user.id,
        subject=f"Please confirm: {_for_a_subject(actions)}",
        paragraphs=paragraphs,
        replies=[("yes", "to go ahead")],
        confirms="\n".join(action.command for action in actions),
    )
    return MailResult(MailStatus.RAN, "It waits to be confirmed.")


def _change(key: ReplyKey, mail: Mail, actions: Sequence[Action]) -> MailResult:
    db.session.refresh(key, ["ran"], with_for_update=True)
    fingerprint = digest_of(_listed(actions))
    if fingerprint in key.ran:
        paragraphs = ["You have already sent this in reply to that mail, so it did not run a second time."]
        answer_idly(mail, "receipt", key.user_id, subject="Already done", paragraphs=paragraphs)
        return MailResult(MailStatus.IGNORED, "The same commands had already run.")
    paragraphs = _run(key.user, actions)
    key.ran = [*key.ran, fingerprint]
    answer_idly(mail, "receipt", key.user_id, subject=f"Done: {_for_a_subject(actions)}", paragraphs=paragraphs)
    return MailResult(MailStatus.RAN)


def _explain(user: User, mail: Mail) -> MailResult:
    paragraphs = [
        "We found no command in your mail that works outside a game.",
        "If it held a move, we cannot tell which game you mean. Please reply to the latest mail of that game.",
    ]
    replies = [("resend", "for the latest mail of each of your games"), ("games", "for a list of them")]
    answer_idly(
        mail, "refusal", user.id, subject="Which game?", paragraphs=paragraphs, replies=replies, sections=_guide()
    )
    return MailResult(MailStatus.REFUSED, "no_command")


def _for_a_subject(actions: Sequence[Action]) -> str:
    return textwrap.shorten(_listed(actions), 60, placeholder=" …")


def _listed(actions: Sequence[Action]) -> str:
    return "; ".join(action.command for action in actions)


def _guide() -> list[tuple[str, list[str]]]:
    forms = [errand.form for errand in _errands().by_type.values()]
    commands = [f"{form.about.removesuffix('.')}, as in `{form.example}`" for form in forms]
    return [("What you can write to this address", commands), ("Maps", [", ".join(rules.shipped_scenarios())])]

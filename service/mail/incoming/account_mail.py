"""Mail that is about no one game: to Seapost's own address, or in reply to what we answered there.

Anyone can forge a From. So with no key nothing changes, and we ask the account's own address to confirm.
"""

import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress

import rules
from rules import Action, Refusal
from rules.state.message import CommandText, Listing, Message, sentences, verbatim
from service.accounts.models import ReplyKey, User
from service.base.runtime import now
from service.delivery.inbox import MailResult, MailStatus
from service.delivery.mail_types import Note, QuickReply, Section
from service.games.command_set import HELP, JOIN, NO, command_set
from service.games.explaining.help_pages import command_help
from service.games.reading.reader import read_reply
from service.games.reading.reading import Situation
from service.games.reading.situations import Asked
from service.games.reading.stopping import STOP, WHY_WE_ASK, is_plainly_stop
from service.mail.incoming.answer_limits import answer_idly
from service.mail.parsing.message import Mail
from service.opponents.leagues.commands import NEW_LEAGUE
from service.opponents.seeks.commands import FIND
from service.profile.new_game_command import NEW
from service.profile.submit import read_account_commands, run_account_commands

FEW_WORDS = 200  # characters

_IS_A_REPLY = re.compile(r"\w{1,6} ?[:：]")
_NOTHING_DONE = Message("Nothing was done.")


def asks_for_something(mail: Mail, typed: str, *, only_a_game: bool = False) -> bool:
    with suppress(Refusal):
        return any(
            action.form in (NEW.form, NEW_LEAGUE, FIND) or not only_a_game for action in _without_a_key(mail, typed)
        )
    return False


def serve(user: User, key: ReplyKey | None, mail: Mail, typed: str) -> MailResult:
    try:
        actions = _with_a_key(key, typed) if key else _without_a_key(mail, typed)
        if not actions:
            return _explain(user, mail)
        if all(action.form == NO or command_set().only_shows(action) for action in actions):
            return _show(user, mail, actions)
        if key is None:
            return _ask_to_confirm(user, mail, actions)
        if any(action.type == STOP for action in actions) and not is_plainly_stop(typed, _asked_by(key)):
            return _ask_before_stopping(user, mail, actions)
        return _change(key, mail, actions)
    except Refusal as refusal:
        why = sentences(_NOTHING_DONE, refusal.sentence)
        answer_idly(mail, Note("refusal", Message("Not done"), (why,), sections=_guide()), user.id)
        return MailResult(MailStatus.REFUSED, refusal.code)


def _without_a_key(mail: Mail, typed: str) -> list[Action]:
    """From the body, or else from a subject that the sender wrote."""
    subject = "" if _IS_A_REPLY.match(mail.subject) else mail.subject
    for text in (typed, subject):
        if actions := [action for action in _commands_in(text, Asked()) if action.form not in (JOIN, NO)]:
            return actions
    return []


def _asked_by(key: ReplyKey) -> Asked:
    return Asked(key.quick_replies or (), key.confirms)


def _with_a_key(key: ReplyKey, typed: str) -> list[Action]:
    actions = _commands_in(typed, _asked_by(key))
    forms = [action.form for action in actions]
    if key.confirms and NO in forms:
        declining = [reply for reply in key.quick_replies or () if reply.startswith("decline ")]
        return read_account_commands(declining[0]) if declining else [NO()]
    if key.confirms and JOIN in forms:
        actions = [*read_account_commands(key.confirms), *actions]
    return [action for action in dict.fromkeys(actions) if action.form not in (JOIN, NO)]


def _commands_in(typed: str, asked: Asked) -> list[Action]:
    """Strict commands, or failing those what a few plain words surely mean, such as a letter or another language's."""
    if (actions := read_account_commands(typed)) or len(typed) > FEW_WORDS:
        return actions
    situation = Situation(
        grammar=command_set().account_grammar,
        today=now().date(),
        quick_replies=asked.quick_replies,
        yes=JOIN().command if asked.yes else None,
        no=NO().command if asked.yes else None,
    )
    return read_account_commands("\n".join(action.command for action in read_reply(typed, situation).actions))


def _ask_before_stopping(user: User, mail: Mail, actions: Sequence[Action]) -> MailResult:
    question = Note(
        "confirm",
        Message("Please confirm: {commands}", commands=_for_a_subject(actions)),
        (sentences(_NOTHING_DONE, WHY_WE_ASK),),
        (QuickReply("yes", Message("to go ahead")),),
        confirms="\n".join(action.command for action in actions),
    )
    answer_idly(mail, question, user.id, is_from_a_person=True)
    return MailResult(MailStatus.RAN, "It waits to be confirmed.")


def _show(user: User, mail: Mail, actions: Sequence[Action]) -> MailResult:
    forms = [action.form for action in actions]
    notes = [_NOTHING_DONE] if NO in forms else run_account_commands(user, actions) or []
    if HELP in forms:
        about = Message(
            "Seapost is Catan: Seafarers, played by mail. For the rules, reply `help` to a mail of your game."
        )
        answer_idly(
            mail,
            Note("receipt", Message("How Seapost works"), (*notes, about), sections=_guide()),
            user.id,
            is_from_a_person=True,
        )
    elif notes:
        subject = Message("You asked: {commands}", commands=CommandText(_listed(actions)))
        answer_idly(mail, Note("receipt", subject, tuple(notes)), user.id)
    return MailResult(MailStatus.RAN)


def _ask_to_confirm(user: User, mail: Mail, actions: Sequence[Action]) -> MailResult:
    run_account_commands(user, actions, preview=True)  # so that no one confirms what would then be refused
    request = Note(
        "confirm",
        Message("Please confirm: {commands}", commands=_for_a_subject(actions)),
        (
            Message(
                "A mail from {sender} asks for this: `{commands}`.",
                sender=mail.sender,
                commands=CommandText(_listed(actions)),
            ),
            Message("Anyone can put your address on a mail, so please confirm it. If it was not you, do nothing."),
        ),
        (QuickReply("yes", Message("to go ahead")),),
        confirms="\n".join(action.command for action in actions),
    )
    answer_idly(mail, request, user.id)
    return MailResult(MailStatus.RAN, "It waits to be confirmed.")


def _change(key: ReplyKey, mail: Mail, actions: Sequence[Action]) -> MailResult:
    notes = run_account_commands(key.user, actions, origin=key.origin)
    if notes is None:
        repeated = Message("You have already sent this in reply to that mail, so it did not run a second time.")
        answer_idly(mail, Note("receipt", Message("Already done"), (repeated,)), key.user_id)
        return MailResult(MailStatus.IGNORED, "The same commands had already run.")
    subject = Message("Done: {commands}", commands=_for_a_subject(actions))
    answer_idly(mail, Note("receipt", subject, tuple(notes)), key.user_id)
    return MailResult(MailStatus.RAN)


def _explain(user: User, mail: Mail) -> MailResult:
    paragraphs = (
        Message("We found no command in your mail that works outside a game."),
        Message("If it held a move, we cannot tell which game you mean. Please reply to the latest mail of that game."),
    )
    replies = (
        QuickReply("resend", Message("for the latest mail of each of your games")),
        QuickReply("games", Message("for a list of them")),
    )
    answer_idly(mail, Note("refusal", Message("Which game?"), paragraphs, replies, _guide()), user.id)
    return MailResult(MailStatus.REFUSED, "no_command")


def _for_a_subject(actions: Sequence[Action]) -> CommandText:
    return CommandText(textwrap.shorten(_listed(actions), 60, placeholder=" …"))


def _listed(actions: Sequence[Action]) -> str:
    return "; ".join(action.command for action in actions)


def _guide() -> tuple[Section, ...]:
    commands = tuple(command_help(command.form) for command in command_set().for_accounts.values())
    maps = verbatim(Listing(rules.shipped_scenarios(), "commas"))
    return Section(Message("What you can write to this address"), commands), Section(Message("Maps"), (maps,))

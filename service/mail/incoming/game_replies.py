"""A player's reply to a mail about a game: submit it, and queue the answer."""

from dataclasses import replace

from rules.actions.turns import TurnBegan
from rules.state.message import Message, sentences
from service.accounts.models import ReplyKey
from service.delivery.inbox import MailResult, MailStatus
from service.delivery.mail_types import CommandReport, Receipt
from service.delivery.outbox import queue_mail
from service.games.command_set import BOARD, HELP
from service.games.models import Channel
from service.games.play.execution import Applied, Result
from service.games.play.submit import Submission, Submitted, submit
from service.games.reading.submissions import Prose
from service.mail.incoming.answer_limits import may_answer_idly
from service.mail.marker import MARKER
from service.mail.outgoing.policy import needs_receipt
from service.mail.parsing.message import Mail

_NO_COMMAND = Message(
    "We found no command in your mail. Write it on a line of its own, above the line `{marker}`, not inside the "
    "quoted mail. To talk to the table, begin the line with the word say.",
    marker=MARKER,
)
_REPEATED = Message("You have already sent these commands in reply to that mail, so they did not run a second time.")
_NOTHING_PLAYED = Message("Nothing was played.")


def answer_reply(key: ReplyKey, mail: Mail, typed: str) -> MailResult:
    assert key.game_id is not None
    submission = Submission(
        Prose(typed),
        Channel.MAIL,
        decision=key.decision,
        confirmed=key.confirms,
        entropy=mail.message_id,
        origin=key.origin,
    )
    submitted = submit(key.game_id, key.user_id, submission)
    refusal = submitted.result.refusal
    may_answer = bool(submitted.own_events) or may_answer_idly(key.user_id, key.game_id)
    if may_answer and needs_receipt(submitted, key.decision):
        queue_mail(_receipt(key, submitted), key.user_id, key.game_id, is_answer=True, in_reply_to=mail.message_id)
    if submitted.is_repeat:
        return MailResult(MailStatus.IGNORED, "The same commands had already run.")
    return MailResult(MailStatus.REFUSED, refusal.code) if refusal else MailResult(MailStatus.RAN)


def _receipt(key: ReplyKey, submitted: Submitted) -> Receipt:
    result = submitted.result
    reveals = (event.sentence() for done in result.applied for event in done.events if event.reveals)
    receipt = Receipt(
        "refusal" if result.refusal else "receipt",
        key.decision,
        outcome=next(reveals, Message("Done.")),
        reports=_reports(result),
        own_events=(submitted.own_events.start, submitted.own_events.stop),
        help=any(done.action.form == HELP for done in result.applied),
        to_confirm=result.to_confirm,
    )
    if submitted.is_repeat:
        return replace(receipt, outcome=Message("Already done."), verdict=_REPEATED)
    if result.refusal is None:
        return receipt
    if result.refused is None:
        cause = _NO_COMMAND if result.refusal.code == "no_command" else result.refusal.sentence
        return replace(receipt, outcome=Message("Not understood."), verdict=sentences(_NOTHING_PLAYED, cause))
    if result.applied:
        verdict = Message("Nearly! Only the first part of your reply stands.")
        return replace(receipt, outcome=Message("Done in part."), verdict=verdict)
    return replace(receipt, outcome=Message("Not played."), verdict=_NOTHING_PLAYED)


def _reports(result: Result) -> tuple[CommandReport, ...]:
    shown = [done for done in result.applied if not (done.action.form in (HELP, BOARD) or done.waits_for_confirmation)]
    fell = Message("It was fine, but fell with the refused one.")
    reports = [CommandReport("done", done.action.command, _remark_on(done)) for done in shown]
    reports += [CommandReport("undone", action.command, fell) for action in result.undone]
    if result.refused and result.refusal:
        reports.append(CommandReport("refused", result.refused.command, result.refusal.sentence))
    return (*reports, *(CommandReport("untried", action.command) for action in result.untried))


def _remark_on(done: Applied) -> Message:
    """The first event of a move that revealed nothing only repeats its command."""
    events = done.events if any(event.reveals for event in done.events[:1]) else done.events[1:]
    return sentences(*(event.sentence() for event in events if not isinstance(event, TurnBegan)), done.note)

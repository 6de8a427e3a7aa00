"""A player's reply to a mail about a game: submit it, and queue the answer."""

from rules.actions.turns import TurnBegan
from rules.state.message import CommandText, Message, sentences
from service.accounts.models import ReplyKey
from service.delivery.inbox import MailResult, MailStatus
from service.delivery.mail_types import CommandReport, Receipt
from service.delivery.outbox import queue_mail
from service.games.command_set import BOARD, HELP, HELP_ALL, command_set
from service.games.explaining.help_pages import short_help
from service.games.models import Channel
from service.games.play.execution import Applied, Result
from service.games.play.quick_replies import as_quick_replies, joined
from service.games.play.remarks import on_talk, reply_that_sends_talk, understood
from service.games.play.submit import Submission, Submitted, submit
from service.games.reading.reading import Reading, Topic
from service.games.reading.situations import Asked
from service.games.reading.submissions import Prose, SaidNo
from service.mail.incoming.answer_limits import answer_idly
from service.mail.marker import MARKER_MESSAGE
from service.mail.outgoing.policy import needs_receipt
from service.mail.outgoing.quick_replies import for_mail
from service.mail.parsing.message import Mail

_NO_COMMAND = Message(
    "We found no command in your mail. Write it on a line of its own, above the line “{marker}”, not inside the "
    "quoted mail. To talk to the table, begin the line with `say`.",
    marker=MARKER_MESSAGE,
)
_REPEATED = Message("You have already sent these commands in reply to that mail, so they did not run a second time.")
_NOTHING_PLAYED = Message("Nothing was played.")


def answer_reply(key: ReplyKey, mail: Mail, typed: str) -> MailResult:
    assert key.game_id is not None
    submission = Submission(
        Prose(typed, Asked(key.quick_replies or (), key.confirms, key.decision)),
        Channel.MAIL,
        decision=key.decision,
        confirmed=key.confirms,
        entropy=mail.message_id,
        origin=key.origin,
    )
    submitted = submit(key.game_id, key.user_id, submission)
    if needs_receipt(submitted, key.decision):
        receipt = _receipt(key, submitted)
        if submitted.own_events:
            queue_mail(receipt, key.user_id, key.game_id, is_answer=True, in_reply_to=mail.message_id)
        else:
            answer_idly(mail, receipt, key.user_id, key.game_id, is_from_a_person=_is_plainly_a_person(submitted))
    if submitted.is_repeat:
        return MailResult(MailStatus.IGNORED, "The same commands had already run.")
    if refusal := submitted.result.refusal:
        return MailResult(MailStatus.REFUSED, refusal.code)
    return MailResult(MailStatus.REFUSED, "no_command") if _is_only_talk(submitted) else MailResult(MailStatus.RAN)


def _is_plainly_a_person(submitted: Submitted) -> bool:
    """Whether the reply tried a command or asked about the game."""
    reading = submitted.reading
    is_unclear = reading.refusal is not None and reading.refusal.code == "unclear"
    return bool(reading.actions) or is_unclear or any(each.topic != Topic.OTHER for each in reading.questions)


def _is_only_talk(submitted: Submitted) -> bool:
    reading = submitted.reading
    return bool(reading.talk) and not (reading.actions or reading.questions or isinstance(reading, SaidNo))


def _receipt(key: ReplyKey, submitted: Submitted) -> Receipt:
    result, loaded, player = submitted.result, submitted.loaded, submitted.player
    forms = [done.action.form for done in result.applied]
    choices = submitted.reading.choices
    view = loaded.view(player) if choices and loaded.has_started else None
    outcome, verdict = _outcome_and_verdict(submitted)
    return Receipt(
        "refusal" if result.refusal or _is_only_talk(submitted) else "receipt",
        key.decision,
        outcome,
        verdict,
        reports=_reports(result),
        own_events=(submitted.own_events.start, submitted.own_events.stop),
        help=HELP_ALL in forms,
        to_confirm=result.to_confirm,
        remarks=tuple(filter(None, [_doubt(submitted.reading), understood(submitted), *on_talk(submitted)])),
        answers=tuple(dict.fromkeys([*submitted.answers, *(short_help(loaded, player) if HELP in forms else ())])),
        choices=tuple(map(for_mail, as_quick_replies(choices, view))),
        has_moves_to_choose=any(command_set().is_like_a_move(action) for choice in choices for action in choice),
        offers_all_help=HELP in forms and HELP_ALL not in forms,
        sends_talk=for_mail(talk) if (talk := reply_that_sends_talk(submitted)) else None,
    )


def _outcome_and_verdict(submitted: Submitted) -> tuple[Message, Message | None]:
    """For the subject, and for the first line."""
    result, reading = submitted.result, submitted.reading
    if submitted.is_repeat:
        return Message("Already done."), _REPEATED
    if result.refusal and result.refusal.code == "no_command":
        return Message("Not understood."), sentences(_NOTHING_PLAYED, _NO_COMMAND)
    if reading.choices:
        return Message("What did you mean? Nothing was played."), Message("What did you mean? Nothing was played.")
    if result.refusal and result.refused is None:
        return Message("Not understood."), sentences(_NOTHING_PLAYED, result.refusal.sentence)
    if result.refusal and result.applied:
        return Message("Done in part."), Message("Nearly! Only the first part of your reply stands.")
    if result.refusal:
        return Message("Not played."), _NOTHING_PLAYED
    if _is_only_talk(submitted):
        return Message("Not played."), sentences(_NOTHING_PLAYED, Message("We found no command in your mail."))
    if isinstance(reading, SaidNo) and not reading.actions:
        return Message("Nothing was done."), Message("All right, nothing was done.")
    if all(action.form == HELP for action in reading.actions):
        return Message("Here is your answer."), Message("Here is your answer.")
    reveals = (event.sentence() for done in result.applied for event in done.events if event.reveals)
    return next(reveals, Message("Done.")), None


def _doubt(reading: Reading) -> Message | None:
    if not (reading.choices and reading.refusal):
        return None
    if len(reading.choices) == 1:
        how = Message("If you meant `{commands}`, answer yes.", commands=CommandText(joined(reading.choices[0])))
    else:
        how = Message("Answer with a letter, or write it again.")
    return sentences(reading.refusal.sentence, how)


def _reports(result: Result) -> tuple[CommandReport, ...]:
    shown = [
        done
        for done in result.applied
        if not (done.action.form in (HELP, HELP_ALL, BOARD) or done.waits_for_confirmation)
    ]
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

"""The answer to a reply: what became of each command, and what the game asks now."""

from collections.abc import Sequence

from rules.state.message import CommandText, Message, sentences
from service.delivery.mail_types import QuickReply, Receipt
from service.mail.outgoing.asks import deadline, headline, the_ask, whom_we_wait_for
from service.mail.outgoing.content import Content
from service.mail.outgoing.help import help_sections
from service.mail.outgoing.lobby_mail import lobby_mail, titled
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.turn_mail import turn_mail

_CONFIRMATIONS = {
    "resign": Message("once more to go out of the game for good"),
    "leave": Message("once more to hand your seat to a bot"),
}


def receipt(recipient: Recipient, body: Receipt) -> Content:
    verdict = [body.verdict] if body.verdict else []
    content = _in_play(recipient, body, verdict) if recipient.is_seated else lobby_mail(recipient, body.kind, verdict)
    content.reports = body.reports
    if body.help:
        sections = help_sections(recipient.loaded.scenario)
        content.sections = [*sections, *(section for section in content.sections if section not in sections)]
        content.opening.append(Message("The rules and all commands are below."))
        if not (body.reports or verdict):
            content.subject = titled(recipient, Message("The rules and commands"))
    if body.to_confirm:
        command = CommandText(body.to_confirm)
        why = _CONFIRMATIONS.get(body.to_confirm, Message("once more to go ahead"))
        content.kind, content.confirms = "confirm", body.to_confirm
        content.subject = titled(recipient, Message("Do you really want to {command}?", command=command))
        content.opening.insert(
            0, Message("You wrote {command}. Please confirm it; if you do nothing, you play on.", command=command)
        )
        content.replies.insert(0, QuickReply(body.to_confirm, why))
    return content


def _in_play(recipient: Recipient, body: Receipt, verdict: Sequence[Message]) -> Content:
    wait, view = recipient.wait, recipient.view
    news = [logged for logged in recipient.untold if logged.seq not in range(*body.own_events)]
    if wait is None:
        return turn_mail(recipient, body.kind, body.outcome, [*verdict, whom_we_wait_for(recipient)], news)
    if recipient.decision != body.decision:
        kind = "turn" if body.kind == "receipt" and recipient.has_news else body.kind
        subject = headline(recipient) if kind == "turn" else sentences(body.outcome, headline(recipient))
        return turn_mail(recipient, kind, subject, [*verdict, *the_ask(recipient)], news)
    is_turn = view.active == wait.seat and not view.in_setup
    if wait.waiting_for == "turn":
        still = Message(
            "It is still your turn, {name}, until {deadline} or until you send end.",
            name=recipient.player.name,
            deadline=deadline(recipient),
        )
    elif is_turn:
        still = sentences(
            Message("It is still your turn, until {deadline}.", deadline=deadline(recipient)), recipient.ask.request
        )
    else:
        still = sentences(
            Message("It is still your move, until {deadline}.", deadline=deadline(recipient)), recipient.ask.request
        )
    state = Message("Still your turn {turn}.", turn=view.turn) if is_turn else recipient.ask.request
    content = turn_mail(recipient, body.kind, sentences(state, body.outcome), verdict or [still], news)
    if verdict:
        content.after_replies.insert(0, still)
    return content

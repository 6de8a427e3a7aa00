"""The answer to a reply: what became of each command, and what the game asks now."""

from collections.abc import Sequence

from rules.state.message import CommandText, Message, sentences
from service.delivery.mail_types import QuickReply, Receipt, Section
from service.games.command_set import HELP_ALL, NO
from service.games.explaining.help_pages import all_commands
from service.games.explaining.rule_texts import basics
from service.games.play.quick_replies import MOST_REPLIES
from service.mail.outgoing.asks import deadline, headline, the_ask
from service.mail.outgoing.content import Content
from service.mail.outgoing.lobby_mail import lobby_mail, special_rules_section, titled
from service.mail.outgoing.quick_replies import current_replies
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.turn_mail import turn_mail

_CONFIRMATIONS = {
    "resign": Message("once more to go out of the game for good"),
    "leave": Message("once more to hand your seat to a bot"),
}


def receipt(recipient: Recipient, body: Receipt) -> Content:
    verdict = [*([body.verdict] if body.verdict else []), *body.remarks]
    yes = _meaning_of_yes(recipient, body)
    replies = _replies(recipient, body, yes)
    if recipient.is_seated:
        content = _in_play(recipient, body, verdict, replies)
    else:
        content = lobby_mail(recipient, body.kind, verdict)
    content.reports, content.answers, content.replies, content.confirms = body.reports, body.answers, replies, yes
    if body.choices:
        content.subject = titled(recipient, body.outcome)
    if body.sends_talk:
        is_asked = yes == body.sends_talk.command
        question = Message("Shall we pass them on to the table? Answer yes or no.") if is_asked else None
        always = Message("To have such words passed on by themselves, write `talk on`.")
        content.opening.insert(len(verdict), sentences(question, always))
    if body.help:
        _add_all_help(recipient, content, is_all_it_says=not (body.reports or verdict))
    if body.to_confirm:
        command = CommandText(body.to_confirm)
        content.kind = "confirm"
        content.subject = titled(recipient, Message("Do you really want to {command}?", command=command))
        content.opening.insert(
            0, Message("You wrote {command}. Please confirm it; if you do nothing, you play on.", command=command)
        )
    return content


def _meaning_of_yes(recipient: Recipient, body: Receipt) -> str | None:
    """None unless the mail asks just one thing. To a guest, yes goes on meaning `join`."""
    if body.to_confirm:
        return body.to_confirm
    if body.choices:
        return body.choices[0].command if len(body.choices) == 1 else None
    return body.sends_talk.command if body.sends_talk and not recipient.is_invited else None


def _replies(recipient: Recipient, body: Receipt, yes: str | None) -> list[QuickReply]:
    replies = list(body.choices)
    if body.to_confirm:
        why = _CONFIRMATIONS.get(body.to_confirm, Message("once more to go ahead"))
        replies.append(QuickReply(body.to_confirm, why))
    if not body.has_moves_to_choose:
        taken = [reply.command for reply in replies] + ([NO().command] if yes else [])  # no now answers the question
        replies += [reply for reply in current_replies(recipient) if reply.command not in taken]
    if body.sends_talk:
        replies.append(body.sends_talk)
    if body.offers_all_help:
        # Translators: it follows `Reply "COMMAND"`, and a full stop is added.
        replies.append(QuickReply(HELP_ALL().command, Message("for the rules and every command")))
    return replies[:MOST_REPLIES]


def _add_all_help(recipient: Recipient, content: Content, *, is_all_it_says: bool) -> None:
    scenario = recipient.loaded.scenario
    sections = [
        Section(Message("The rules in two minutes"), tuple(basics(scenario))),
        special_rules_section(scenario),
        Section(Message("Commands (one on a line, or joined by semicolons)"), tuple(all_commands(scenario))),
    ]
    content.sections = [*sections, *(section for section in content.sections if section not in sections)]
    content.opening.append(Message("The rules and all commands are below."))
    if is_all_it_says:
        content.subject = titled(recipient, Message("The rules and commands"))


def _in_play(recipient: Recipient, body: Receipt, verdict: Sequence[Message], replies: list[QuickReply]) -> Content:
    wait, view = recipient.wait, recipient.view
    news = [logged for logged in recipient.untold if logged.seq not in range(*body.own_events)]
    if wait is None:
        return turn_mail(recipient, body.kind, body.outcome, [*verdict, recipient.what_is_awaited], news, replies)
    if recipient.decision != body.decision:
        kind = "turn" if body.kind == "receipt" and recipient.has_news else body.kind
        subject = headline(recipient) if kind == "turn" else sentences(body.outcome, headline(recipient))
        return turn_mail(recipient, kind, subject, [*verdict, *the_ask(recipient)], news, replies)
    is_turn = view.active == wait.seat and not view.in_setup
    if wait.waiting_for == "turn":
        still = Message(
            "It is still your turn, {name}, until {deadline} or until you send `end`.",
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
    content = turn_mail(recipient, body.kind, sentences(state, body.outcome), verdict or [still], news, replies)
    if verdict:
        content.after_replies.insert(0, still)
    return content

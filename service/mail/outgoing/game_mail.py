"""Mail that a game sends by itself: prompts, reminders and updates."""

from rules.state.message import Listing, Message, colour, sentences
from service.delivery.mail_types import Prompt, Reminder, Resend, Update
from service.games import events
from service.games.history.log import LoggedEvent
from service.mail.outgoing.asks import headline, the_ask
from service.mail.outgoing.content import Content
from service.mail.outgoing.lobby_mail import invitation, lobby_mail, titled
from service.mail.outgoing.news import holder_of
from service.mail.outgoing.offers import offer_headline
from service.mail.outgoing.recipient import Recipient
from service.mail.outgoing.result_mail import result
from service.mail.outgoing.turn_mail import turn_mail


def prompt(recipient: Recipient) -> Content:
    return turn_mail(recipient, Prompt.kind, headline(recipient), the_ask(recipient), recipient.news)


def reminder(recipient: Recipient) -> Content:
    first, *rest = the_ask(recipient)
    warning = Message("When your time runs out, we make the least harmful moves for you.")
    opening = [sentences(Message("A reminder."), first), warning, *rest]
    subject = Message("Reminder: {subject}", subject=headline(recipient))
    return turn_mail(recipient, Reminder.kind, subject, opening, recipient.news)


def resend(recipient: Recipient) -> Content:
    if not recipient.is_seated:
        return invitation(recipient) if recipient.is_invited else lobby_mail(recipient, Resend.kind)
    if recipient.game.is_over:
        return result(recipient)
    if recipient.wait:
        return prompt(recipient)
    subject = Message("The board as it stands")
    return turn_mail(recipient, Resend.kind, subject, [recipient.what_is_awaited], recipient.news)


def update(recipient: Recipient, body: Update) -> Content:
    subject, opening = _subject_and_opening(recipient, body.kind)
    if not recipient.is_seated:
        content = lobby_mail(recipient, body.kind)
        content.subject = titled(recipient, subject)
        return content
    state = the_ask(recipient) if recipient.wait else [recipient.what_is_awaited]
    in_opening = recipient.untold_talk if body.kind == "talk" else {}
    news = [logged for logged in recipient.news if logged.seq not in in_opening]
    return turn_mail(recipient, body.kind, subject, [*opening, *state], news)


def _subject_and_opening(recipient: Recipient, kind: str) -> tuple[Message, list[Message]]:
    seat = recipient.player.seat
    if kind == "start" and seat:
        subject = Message("Everyone is in, and you play {colour}", colour=colour(seat))
        return subject, [Message("Everyone is in, and you play {colour}.", colour=colour(seat))]
    if kind == "offer":
        return offer_headline(recipient)
    if kind == "talk" and (talk := recipient.untold_talk.values()):
        subject = Message("A word from {speakers}", speakers=Listing(dict.fromkeys(said.name for said in talk)))
        return subject, [
            Message("At the table, {name} said: {words}", name=said.name, words=said.words) for said in talk
        ]
    for logged in reversed(recipient.untold):
        if about_it := _subject_about(logged):
            return about_it, [Message("News: {event}", event=logged.sentence)]
    return Message("News from the table"), [Message("There is news from the table.")]


def _subject_about(logged: LoggedEvent) -> Message | None:
    match event := logged.event:
        case events.ModeratorActed():
            return Message("A moderator {deed}", deed=event.deed)
        case events.Unreachable():
            return Message("{name} cannot be reached by mail", name=event.name)
        case events.Declined():
            return Message("{name} has declined", name=event.name)
        case events.TimedOut():
            return Message("{seat} ran out of time", seat=holder_of(event.seat, logged))
        case events.Paused():
            return Message("The game is paused")
    return logged.sentence if isinstance(event, events.News) else None

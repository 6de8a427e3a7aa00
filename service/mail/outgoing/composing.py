"""The content of each type of mail."""

from rules.state.message import Message
from service.accounts.sign_ins import link_url
from service.base.runtime import now
from service.base.thinking import taking_turns
from service.base.wording import lines_of
from service.delivery.mail_types import (
    GameResult,
    Invitation,
    Note,
    Prompt,
    Receipt,
    Reminder,
    Resend,
    SignInMail,
    Update,
)
from service.mail.outgoing import game_mail, lobby_mail, receipts, result_mail
from service.mail.outgoing.content import Content
from service.mail.outgoing.recipient import Recipient
from service.profile.sign_in_mail import link_token_of

NO_DECISION = "none"  # so that moves sent in reply to a note get the current prompt


def compose(recipient: Recipient) -> Content:
    """As things stand now, for a mail that `policy` lets go."""
    shows_a_game = recipient.mail.type not in (Note.type, SignInMail.type)
    with taking_turns(is_heavy=shows_a_game and recipient.loaded.is_large):
        content = _content_of(recipient)
    if recipient.mail.to_address:  # a reply from there could stop nothing
        content.tells_how_to_stop = False
    return content


def _content_of(recipient: Recipient) -> Content:
    match body := recipient.mail.body:
        case Note():
            return _note(body)
        case SignInMail():
            return _sign_in(link_url(link_token_of(recipient.mail)))
        case Invitation():
            return lobby_mail.invitation(recipient)
        case Prompt():
            return game_mail.prompt(recipient)
        case Reminder():
            return game_mail.reminder(recipient)
        case Resend():
            return game_mail.resend(recipient)
        case Update():
            return game_mail.update(recipient, body)
        case GameResult():
            return result_mail.result(recipient)
        case Receipt():
            return receipts.receipt(recipient, body)
    raise TypeError(f"No content is known for mail of type {body.type}.")


def _note(note: Note) -> Content:
    return Content(
        note.kind,
        note.subject,
        [line for paragraph in note.paragraphs for line in lines_of(paragraph)],
        Message("Seapost, {time}", time=now()),
        replies=list(note.replies),
        sections=list(note.sections),
        decision=NO_DECISION,
        confirms=note.confirms,
    )


def _sign_in(link: str) -> Content:
    warning = Message("If you did not ask for it, do nothing. Do not forward it: whoever has it can sign in as you.")
    return Content(
        SignInMail.kind,
        Message("Sign in to Seapost"),
        [Message("Open this link and press the button there. It works once, within an hour.")],
        Message("Seapost, {time}", time=now()),
        after_replies=[warning],
        secret_link=link,
        decision=NO_DECISION,
    )

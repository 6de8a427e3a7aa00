"""Who wrote a mail, and so what may be done with it. Whatever the answer, it never goes to a stranger."""

from contextlib import suppress
from datetime import timedelta

from rules import Refusal
from rules.state.message import Message, sentences, verbatim
from service.accounts.models import ReplyKey, User
from service.accounts.restrictions import is_shut_out, why_shut_out
from service.accounts.second_addresses import confirm_address, may_answer_for, user_writing_from
from service.accounts.time_zones import guess_zone
from service.accounts.users import find_or_make_user, mark_verified, plain_name
from service.base.addresses import is_plain_address, tag_of
from service.base.rate_limits import RateLimit
from service.base.runtime import settings
from service.delivery.inbox import MailResult, MailStatus
from service.delivery.mail_types import Note, QuickReply
from service.delivery.outbox import queue_mail
from service.delivery.suppressions import SuppressionReason, find_suppression, suppression_of
from service.games.command_set import JOIN
from service.games.loading import lock_game
from service.games.reachability import resume_mail
from service.mail.incoming import account_mail
from service.mail.incoming.answer_limits import answer_idly
from service.mail.incoming.game_replies import answer_reply
from service.mail.incoming.matching import sent_mail_with
from service.mail.parsing.message import Mail
from service.mail.parsing.unreadable import why_unreadable
from service.profile.commands import ADDRESS
from service.profile.submit import read_account_commands

STRANGER_NOTES = RateLimit("stranger", most=3, per=timedelta(days=1))
SHUT_OUT_NOTES = RateLimit("shut out", most=3, per=timedelta(days=1))
# With open sign-up a forged From makes us write to a stranger, so that is rare for each, and bounded for all.
WELCOMES_TO_ONE = RateLimit("welcome", most=3, per=timedelta(days=7))
WELCOMES = RateLimit("welcomes", most=100, per=timedelta(hours=1))


def act_with_key(key: ReplyKey, mail: Mail, typed: str) -> MailResult:
    sent = sent_mail_with(key.letter_token)
    if sent and sent.to_address:
        return _confirm_second_address(key, sent.to_address, mail, typed)
    if not may_answer_for(key.user, mail.sender):
        return _tell_owner_of_stranger(key, mail)
    if is_shut_out(key.user):
        return _turn_away(key.user, mail)
    if key.revoked_at:
        return _tell_owner_of_revocation(key, mail)
    if key.game_id:
        lock_game(key.game_id)
    _learn_from(mail, key.user)
    if why := why_unreadable(mail, typed):
        note = Note("refusal", Message("We could not read your mail"), (Message("Nothing was played."), why))
        answer_idly(mail, note, key.user_id, key.game_id)
        return MailResult(MailStatus.REFUSED, "It has no text that can be read.")
    return answer_reply(key, mail, typed) if key.game_id else account_mail.serve(key.user, key, mail, typed)


def act_without_key(mail: Mail, typed: str) -> MailResult:
    user = user_writing_from(mail.sender)
    if user and is_shut_out(user):
        return _turn_away(user, mail)
    if wants_to_sign_up(mail, typed) and not (user and user.verified_at):
        if not (WELCOMES_TO_ONE.take(mail.sender) and WELCOMES.take("all")):
            return MailResult(MailStatus.IGNORED, "Too many have asked to sign up.")
        user = find_or_make_user(mail.sender)
    if user is None:
        return MailResult(MailStatus.IGNORED, "It has no key, and its sender is unknown.")
    if suppression_of(user.email) and not account_mail.asks_for_something(mail, typed):
        return MailResult(MailStatus.IGNORED, "It has no key and no command, and its sender gets no mail.")
    return account_mail.serve(user, None, mail, typed)


def wants_to_sign_up(mail: Mail, typed: str) -> bool:
    may_have_account = settings().open_signup and is_plain_address(mail.sender) and tag_of(mail.sender) is None
    return may_have_account and account_mail.asks_for_something(mail, typed, only_a_game=True)


def _turn_away(user: User, mail: Mail) -> MailResult:
    if SHUT_OUT_NOTES.take(user.id) and not suppression_of(user.email):
        why = sentences(Message("Nothing was done."), verbatim(why_shut_out(user)))
        answer_idly(mail, Note("refusal", Message("Not done"), (why,)), user.id)
    return MailResult(MailStatus.REFUSED, "Its sender is suspended or banned.")


def _learn_from(mail: Mail, user: User) -> None:
    if user.verified_at is None and not user.name_is_chosen and "@" not in mail.sender_name:
        user.name = plain_name(mail.sender_name) or user.name
    mark_verified(user)
    guess_zone(user, mail.utc_offset_minutes)
    stop = find_suppression(user.email)
    if (
        stop
        and stop.why in (SuppressionReason.HARD_BOUNCE, SuppressionReason.SOFT_BOUNCE)
        and mail.sender == user.email
    ):
        resume_mail(user)  # the address works after all


def _confirm_second_address(key: ReplyKey, address: str, mail: Mail, typed: str) -> MailResult:
    """This key went to an address that may be a stranger's, so it is good for nothing else."""
    with suppress(Refusal):
        agrees = JOIN() in read_account_commands(typed)
        if agrees and mail.sender == address and not key.revoked_at and confirm_address(key.user, address):
            counts = Message(
                "Replies from {address} count from now on. Your mail still comes to {own}.",
                address=address,
                own=key.user.email,
            )
            queue_mail(Note("receipt", Message("Your second address is confirmed"), (counts,)), key.user_id)
            return MailResult(MailStatus.RAN)
    return MailResult(MailStatus.IGNORED, "It confirms no address.")


def _tell_owner_of_stranger(key: ReplyKey, mail: Mail) -> MailResult:
    if key.revoked_at or key.user.banned_at:
        return MailResult(MailStatus.IGNORED, "Its key is revoked.")
    if STRANGER_NOTES.take(key.user_id):
        queue_mail(_note_on_stranger(key.user, mail.sender), key.user_id, key.game_id)
    return MailResult(MailStatus.REFUSED, "It came from another address than the seat's.")


def _note_on_stranger(user: User, sender: str) -> Note:
    adding = ADDRESS(f"add {sender}").command if is_plain_address(sender) else None
    replies = [QuickReply(adding, Message("if that was you, and replies from there should count"))] if adding else []
    return Note(
        "stranger",
        Message("A reply from another address"),
        (
            Message("A reply to one of your mails came from {sender}, so nothing was played.", sender=sender)
            if sender
            else Message("A reply to one of your mails came from no clear address, so nothing was played."),
            Message(
                "If that was you, send it again from {own}, or add that address. If not, no harm is done.",
                own=user.email,
            ),
        ),
        (*replies, QuickReply("revoke", Message("if your mail has got into the wrong hands"))),
        confirms=adding,
    )


def _tell_owner_of_revocation(key: ReplyKey, mail: Mail) -> MailResult:
    note = Note(
        "refusal",
        Message("That mail can no longer be answered"),
        (Message("The mail that you answered has been revoked, so nothing was played. Please answer a newer one."),),
        (QuickReply("resend", Message("for a fresh mail")),),
    )
    answer_idly(mail, note, key.user_id, key.game_id)
    return MailResult(MailStatus.REFUSED, "Its key is revoked.")

"""Adding and removing the other addresses from which a person answers."""

from datetime import timedelta

from rules.state.message import Message
from service.accounts import second_addresses
from service.accounts.models import User
from service.base.addresses import plain_address
from service.base.database import db, transactional
from service.base.errors import Invalid
from service.base.rate_limits import RateLimit
from service.delivery.mail_types import Note, QuickReply
from service.delivery.outbox import queue_mail
from service.delivery.suppressions import suppression_of

# So that no one can be pestered with requests to confirm.
REQUESTS_BY_A_USER = RateLimit("address requests", most=5, per=timedelta(days=1))
REQUESTS_TO_AN_ADDRESS = RateLimit("address asked", most=2, per=timedelta(days=7))


@transactional
def add_address(user_id: int, typed: str, *, is_vouched_for: bool = False) -> Message:
    """Ask that address to confirm. It is vouched for if one of the user's keys came back from it, and they agree."""
    user, address = db.session.get_one(User, user_id), plain_address(typed)
    if second_addresses.may_answer_for(user, address):
        raise Invalid("address_counts_already", Message("Replies from {address} count already.", address=address))
    second = second_addresses.note_address(user, address)
    if is_vouched_for:
        second.may_answer = True
        return Message("Replies from {address} count from now on. Please send the last one again.", address=address)
    if not (REQUESTS_BY_A_USER.take(user.id) and REQUESTS_TO_AN_ADDRESS.take(address)):
        too_many = Message("Too many requests to confirm an address have gone out. Try again later.")
        raise Invalid("too_many_requests", too_many)
    if not suppression_of(address):
        queue_mail(_request_to_confirm(user), user.id, to_address=address)
    return Message(
        "We are writing to {address}. Answer that mail from there, and replies from it will count.", address=address
    )


@transactional
def remove_address(user_id: int, typed: str) -> Message:
    address = plain_address(typed)
    second_addresses.remove_address(db.session.get_one(User, user_id), address)
    return Message("Replies from {address} no longer count.", address=address)


def _request_to_confirm(user: User) -> Note:
    wish = Message(
        "{name} ({address}) wants to play on Seapost from this address as well.", name=user.name, address=user.email
    )
    return Note(
        "confirm",
        Message("Is this your address too?"),
        (wish, Message("If that is not you, do nothing.")),
        (QuickReply("yes", Message("from this address, to add it")),),
    )

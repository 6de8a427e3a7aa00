"""Other addresses from which a player may answer. Their mail still goes to the account's own address alone."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from service.accounts.models import SecondAddress, User
from service.accounts.users import user_at
from service.base.database import db
from service.base.errors import Invalid
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.delivery.outbox import queue_mail
from service.delivery.reply_keys import tag_of
from service.delivery.suppressions import suppression_of

MAX_SECOND_ADDRESSES = 5
CONFIRMS_ADDRESS = "address"

# So that no one can be pestered with requests to confirm.
REQUESTS_BY_A_USER = RateLimit("address requests", most=5, per=timedelta(days=1))
REQUESTS_TO_AN_ADDRESS = RateLimit("address asked", most=2, per=timedelta(days=7))


def second_addresses(user: User) -> Sequence[SecondAddress]:
    return db.session.scalars(select(SecondAddress).filter_by(user_id=user.id).order_by(SecondAddress.email)).all()


def may_answer_for(user: User, sender: str) -> bool:
    if sender == user.email:
        return True
    second = db.session.get(SecondAddress, (user.id, sender))
    return second is not None and second.may_answer


def user_writing_from(sender: str) -> User | None:
    """Whose mail it is, when it has no key. A user's word alone never makes an address theirs for this."""
    proved = select(User).join(SecondAddress).where(SecondAddress.email == sender, SecondAddress.proved_at.is_not(None))
    return user_at(sender) or db.session.scalar(proved.order_by(SecondAddress.proved_at.desc()).limit(1))


def vouch_for(user: User, address: str) -> None:
    """One of the user's keys came back from this address, and they say that it was them."""
    _entry_for(user, address).may_answer = True


def ask_to_confirm(user: User, address: str) -> None:
    _entry_for(user, address)
    if not (REQUESTS_BY_A_USER.take(user.id) and REQUESTS_TO_AN_ADDRESS.take(address)):
        raise Invalid("too_many_requests", "Too many requests to confirm an address have gone out. Try again later.")
    if suppression_of(address):
        return
    queue_mail(
        "confirm",
        user.id,
        to_address=address,
        subject="Is this your address too?",
        paragraphs=[
            f"{user.name} ({user.email}) wants to play on Seapost from this address as well.",
            "If that is not you, do nothing.",
        ],
        replies=[("yes", "from this address, to add it")],
        confirms=CONFIRMS_ADDRESS,
    )


def confirm_address(user: User, address: str) -> bool:
    """False if it was confirmed already, or has been removed since."""
    second = db.session.get(SecondAddress, (user.id, address))
    if second is None or second.proved_at:
        return False
    second.may_answer, second.proved_at = True, now()
    return True


def remove_address(user: User, address: str) -> None:
    second = db.session.get(SecondAddress, (user.id, address))
    if second is None:
        raise Invalid("no_such_address", f"{address} is not a second address of yours. `addresses` lists them.")
    db.session.delete(second)


def _entry_for(user: User, address: str) -> SecondAddress:
    if second := db.session.get(SecondAddress, (user.id, address)):
        return second
    if tag_of(address) is not None:
        raise Invalid("bad_address", f"{address} is Seapost's own address.")
    if len(second_addresses(user)) >= MAX_SECOND_ADDRESSES:
        raise Invalid("too_many_addresses", f"An account has at most {MAX_SECOND_ADDRESSES} second addresses.")
    second = SecondAddress(user_id=user.id, email=address, may_answer=False)
    db.session.add(second)
    return second

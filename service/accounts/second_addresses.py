"""Other addresses from which a player may answer. Their mail still goes to the account's own address alone."""

from collections.abc import Sequence

from sqlalchemy import select

from rules.state.message import CommandText, Message, plural
from service.accounts.models import SecondAddress, User
from service.accounts.users import user_at
from service.base.addresses import tag_of
from service.base.database import db
from service.base.errors import Invalid
from service.base.runtime import now

MAX_SECOND_ADDRESSES = 5


def second_addresses(user: User) -> Sequence[SecondAddress]:
    return db.session.scalars(select(SecondAddress).filter_by(user_id=user.id).order_by(SecondAddress.email)).all()


def may_answer_for(user: User, sender: str) -> bool:
    if sender == user.email:
        return True
    second = db.session.get(SecondAddress, (user.id, sender))
    return second is not None and second.may_answer


def user_writing_from(sender: str) -> User | None:
    """Find the sender of a mail without a key. A second address counts only once it is confirmed."""
    proved = select(User).join(SecondAddress).where(SecondAddress.email == sender, SecondAddress.proved_at.is_not(None))
    return user_at(sender) or db.session.scalar(proved.order_by(SecondAddress.proved_at.desc()).limit(1))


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
        raise Invalid(
            "no_such_address",
            Message(
                "{address} is not a second address of yours. `{command}` lists them.",
                address=address,
                command=CommandText("addresses"),
            ),
        )
    db.session.delete(second)


def note_address(user: User, address: str) -> SecondAddress:
    """Find or add the address. A new one may not answer yet."""
    if second := db.session.get(SecondAddress, (user.id, address)):
        return second
    if tag_of(address) is not None:
        raise Invalid("bad_address", Message("{address} is Seapost's own address.", address=address))
    if len(second_addresses(user)) >= MAX_SECOND_ADDRESSES:
        raise Invalid(
            "too_many_addresses",
            plural(
                "An account has at most {count} second address.",
                "An account has at most {count} second addresses.",
                MAX_SECOND_ADDRESSES,
            ),
        )
    second = SecondAddress(user_id=user.id, email=address, may_answer=False)
    db.session.add(second)
    return second

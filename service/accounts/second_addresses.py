"""Other addresses from which a player may answer. Their mail still goes to the account's own address alone."""

from collections.abc import Sequence

from sqlalchemy import select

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
    """Whose mail it is, when it has no key. A user's word alone never makes an address theirs for this."""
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
        raise Invalid("no_such_address", f"{address} is not a second address of yours. `addresses` lists them.")
    db.session.delete(second)


def note_address(user: User, address: str) -> SecondAddress:
    """Its row, which a new address gets without the right to answer."""
    if second := db.session.get(SecondAddress, (user.id, address)):
        return second
    if tag_of(address) is not None:
        raise Invalid("bad_address", f"{address} is Seapost's own address.")
    if len(second_addresses(user)) >= MAX_SECOND_ADDRESSES:
        raise Invalid("too_many_addresses", f"An account has at most {MAX_SECOND_ADDRESSES} second addresses.")
    second = SecondAddress(user_id=user.id, email=address, may_answer=False)
    db.session.add(second)
    return second

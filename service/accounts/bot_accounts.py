"""Accounts for programs. They are marked as such at every table, and get no mail about games."""

from collections.abc import Sequence

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from rules.state.message import Message, plural
from service.accounts.api_tokens import revoke_token, tokens_of
from service.accounts.models import User
from service.accounts.restrictions import expect_let_in, expect_unmuted
from service.accounts.users import add_user
from service.base.database import Model, db, transactional
from service.base.errors import Conflict, Forbidden, NotFound, Unauthorised
from service.base.tokens import random_name

MAX_BOTS = 5

_DOMAIN = "@bots.invalid"  # no mail can reach it, so no one can sign in as a bot


class BotOwner(Model):
    __tablename__ = "bot_owners"

    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)


@transactional
def add_bot(address: str, name: str | None = None) -> User:
    """For an operator: a bot account that belongs to no one."""
    bot = add_user(address, name)
    bot.is_bot = True
    return bot


@transactional
def make_bot(owner_id: int, name: str) -> User:
    owner = db.session.get_one(User, owner_id, with_for_update=True)
    expect_unmuted(owner)
    if owner.is_bot:
        raise Forbidden("not_a_person", Message("Only a person's account can make bot accounts."))
    if len(bots_of(owner_id)) >= MAX_BOTS:
        raise Conflict(
            "too_many_bots",
            plural("A person has at most {count} bot account.", "A person has at most {count} bot accounts.", MAX_BOTS),
        )
    bot = add_bot(f"bot-{random_name(12)}{_DOMAIN}", name)
    db.session.add(BotOwner(user_id=bot.id, owner_id=owner_id))
    return bot


def bots_of(owner_id: int) -> Sequence[User]:
    owned = select(BotOwner.user_id).filter_by(owner_id=owner_id)
    return db.session.scalars(select(User).where(User.id.in_(owned)).order_by(User.id)).all()


def own_bot(owner_id: int, bot_id: int) -> User:
    for bot in bots_of(owner_id):
        if bot.id == bot_id:
            return bot
    raise NotFound("no_such_bot", Message("You have no bot account with this id."))


@transactional
def lock_out(owner_id: int, bot_id: int) -> None:
    """Revoke all of the bot's tokens."""
    for token in tokens_of(own_bot(owner_id, bot_id).id):
        revoke_token(bot_id, token.id)


def expect_owner_let_in(user_id: int) -> None:
    """A person's bots stop working when that person is shut out, or their account is deleted."""
    if db.session.get_one(User, user_id).email.endswith(_DOMAIN):
        owned = db.session.get(BotOwner, user_id)
        if owned is None:
            raise Unauthorised("bad_token", Message("The account that made this bot has been deleted."))
        expect_let_in(db.session.get_one(User, owned.owner_id))

"""Deleting an account. Its row stays, emptied, since other people's games point at it."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Table, delete, select

from rules.bots.roster import BEST_BOT
from rules.state.message import Message
from service.accounts.models import DELETED_DOMAIN, Block, ReplyKey, Role, User
from service.accounts.restrictions import expect_another_admin
from service.accounts.second_addresses import second_addresses
from service.base.database import Model, db, transactional
from service.base.errors import Invalid
from service.base.rate_limits import forget_uses
from service.base.tokens import random_name
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.mailbox import MailboxMail
from service.delivery.outbox import OutgoingMail
from service.delivery.suppressions import forget_address
from service.delivery.webhooks.models import Feed, FeedItem
from service.games.follow_ups import FollowUp, follow_up, queue_follow_ups
from service.games.lobby.joining import withdraw
from service.games.models import UNFINISHED, Game, LeftBy, Membership, Player, Status
from service.games.play.commit import changing_game
from service.games.play.seats import hand_to_bot
from service.profile.anonymising import FORMER_PLAYER, forget_name

ROWS_IN_A_STEP = 500

# A row of any table goes with its person if it has one of these columns, so a new table cannot be overlooked.
_OWNER_COLUMNS = ("user_id", "owner_id")
_KEPT_TABLES = (Player.__tablename__, "audit_entries")  # the audit log can only be added to
# These are erased after the games, which still write to them.
_FEED_TABLES = (Feed.__tablename__, FeedItem.__tablename__)
_LONG_TABLES: tuple[type[Model], ...] = (IncomingMail, OutgoingMail, ReplyKey)


@transactional
def delete_account(user_id: int, confirmation: str) -> None:
    """`confirmation` is the account's address, typed again. The account is shut at once, and its games follow.

    Bots take the seats, and every move stays.
    """
    user = db.session.get_one(User, user_id)
    if confirmation.strip().lower() != user.email:
        raise Invalid(
            "not_confirmed",
            Message("Nothing was deleted. To confirm, type your address, {address}.", address=user.email),
        )
    expect_another_admin(user)
    _erase_mail(user)
    _erase_belongings(user_id, but=(*_KEPT_TABLES, *_FEED_TABLES, *(model.__tablename__ for model in _LONG_TABLES)))
    game_ids = db.session.scalars(
        select(Player.game_id)
        .join(Game)
        .where(Player.user_id == user_id)
        .order_by(Game.status.not_in(UNFINISHED), Game.id)
    ).all()
    queue_follow_ups(_leave_for_good, user_id, game_ids, name=user.name)
    queue_follow_ups(_erase_the_rest, user_id, [None])
    user.email, user.name = random_name(20) + DELETED_DOMAIN, FORMER_PLAYER
    user.role, user.timezone, user.verified_at = Role.PLAYER, None, None
    user.language = user.language_source = None
    user.muted_until = user.suspended_until = None
    user.is_bot = True  # so that no game writes to it


@follow_up("deleted")
def _leave_for_good(user: User, game_id: str, name: str) -> None:
    with changing_game(game_id) as loaded:
        player = loaded.player_for(user.id)
        forget_name(loaded.game, player, name)
        if loaded.game.status == Status.LOBBY:
            withdraw(loaded, player)
        elif not player.seat:
            player.standing = Membership.DECLINED
        elif not loaded.game.is_over:
            hand_to_bot(loaded, player, LeftBy.CHOICE)
    if player.seat:
        player.user, player.bot = None, player.bot or BEST_BOT


def _erase_mail(user: User) -> None:
    """Mail is erased only for addresses that are proved to be theirs."""
    addresses = [user.email, *(second.email for second in second_addresses(user) if second.proved_at)]
    can_wait = IncomingMail.user_id.is_not_distinct_from(user.id) & (IncomingMail.fate != MailStatus.UNREAD)
    db.session.execute(delete(IncomingMail).where(IncomingMail.sender.in_(addresses), ~can_wait))
    db.session.execute(delete(MailboxMail).where(MailboxMail.recipient.in_(addresses)))
    db.session.refresh(user, with_for_update=True)
    for address in addresses:
        forget_address(address)
        forget_uses(address)


@follow_up("erased")
def _erase_the_rest(user: User) -> None:
    for model in _LONG_TABLES:
        [key] = model.__table__.primary_key
        some = select(key).filter_by(user_id=user.id).limit(ROWS_IN_A_STEP)
        if len(db.session.scalars(delete(model).where(key.in_(some)).returning(key)).all()) == ROWS_IN_A_STEP:
            queue_follow_ups(_erase_the_rest, user.id, [None])
            return
    db.session.execute(delete(Feed).filter_by(user_id=user.id))  # before its items, as a move locks them
    _erase_belongings(user.id, but=(*_KEPT_TABLES, FollowUp.__tablename__))


def _erase_belongings(user_id: int, but: Collection[str]) -> None:
    db.session.execute(delete(Block).filter_by(blocked_id=user_id))
    for table in Model.metadata.sorted_tables:
        for name in _OWNER_COLUMNS:
            if name in table.c and table.name not in but:
                _erase(table, table.c[name] == user_id)


def _erase(table: Table, which: ColumnElement[bool]) -> None:
    """The rows, after those that hang on them."""
    for other in Model.metadata.sorted_tables:
        for key in other.foreign_keys:
            if key.column.table is table and other is not table:
                _erase(other, key.parent.in_(select(key.column).where(which)))
    db.session.execute(delete(table).where(which))

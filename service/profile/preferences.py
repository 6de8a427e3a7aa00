"""A person's name, time, addresses and mail."""

from collections.abc import Collection

from rules.frame.options import unknown
from service.accounts import second_addresses
from service.accounts.models import MAIL_CHOICES, User
from service.accounts.time_zones import choose_quiet_hours, choose_zone
from service.accounts.users import choose_name, plain_address
from service.base.database import db, transactional
from service.base.errors import Invalid
from service.games.loading import load_for_player
from service.games.reachability import resume_mail, stop_mail
from service.games.revoking import open_seats


@transactional
def rename(user_id: int, typed: str) -> None:
    """Games that are over keep the name under which they were played."""
    user = db.session.get_one(User, user_id)
    choose_name(user, typed)
    for game_id in sorted(seat.game_id for seat in open_seats(user_id) if seat.name != user.name):
        loaded, player = load_for_player(game_id, user_id, lock=True)
        player.name = user.name
        loaded.game.version += 1


@transactional
def set_time_zone(user_id: int, typed: str) -> None:
    choose_zone(db.session.get_one(User, user_id), typed)


@transactional
def set_quiet_hours(user_id: int, start: int, end: int) -> None:
    """The same hour twice is none."""
    choose_quiet_hours(db.session.get_one(User, user_id), start, end)


@transactional
def set_unwanted_mail(user_id: int, unwanted: Collection[str]) -> None:
    for choice in unwanted:
        if choice not in MAIL_CHOICES:
            raise Invalid("unknown_mail_choice", unknown("kind of mail", choice, MAIL_CHOICES))
    db.session.get_one(User, user_id).unwanted_mail = [choice for choice in MAIL_CHOICES if choice in unwanted]


@transactional
def set_mail_stopped(user_id: int, is_stopped: bool) -> None:
    """Stopping also declines their open invitations."""
    (stop_mail if is_stopped else resume_mail)(db.session.get_one(User, user_id))


@transactional
def add_address(user_id: int, typed: str) -> str:
    """Asks that address to confirm, and returns it in its plain spelling."""
    user, address = db.session.get_one(User, user_id), plain_address(typed)
    if second_addresses.may_answer_for(user, address):
        raise Invalid("address_counts_already", f"Replies from {address} count already.")
    second_addresses.ask_to_confirm(user, address)
    return address


@transactional
def remove_address(user_id: int, typed: str) -> None:
    second_addresses.remove_address(db.session.get_one(User, user_id), plain_address(typed))

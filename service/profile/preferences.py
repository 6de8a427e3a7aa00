"""A person's name, language, time and mail."""

from collections.abc import Collection

from rules.state.message import Message
from service.accounts.language_choice import choose_language, follow_browser
from service.accounts.models import MAIL_CHOICES, User
from service.accounts.time_zones import choose_quiet_hours, choose_zone
from service.accounts.users import choose_name
from service.base.database import db, transactional
from service.base.errors import Invalid, unknown_word
from service.games.access import member_of
from service.games.follow_ups import cancel_follow_ups, follow_up, queue_follow_ups
from service.games.listing import running_game_ids
from service.games.loading import find_game
from service.games.reachability import resume_mail, stop_mail
from service.games.seat_names import name_for
from service.profile.resending import resend_in_new_language


@transactional
def rename(user_id: int, typed: str) -> None:
    user = db.session.get_one(User, user_id)
    choose_name(user, typed)
    rename_seats(user)


def rename_seats(user: User) -> None:
    """Games that are over keep the name under which they were played."""
    cancel_follow_ups(_rename_seat, user.id)
    queue_follow_ups(_rename_seat, user.id, running_game_ids(user.id))


@follow_up("renamed")
def _rename_seat(user: User, game_id: str) -> None:
    game = find_game(game_id, lock=True)
    seat = member_of(game, user.id)
    if seat is None or game.is_over:
        return
    for player in (seat, *game.players):  # a namesake may now lose their number
        if player.is_person and player.name != (name := name_for(player)):
            game.version += 1
            player.name = name


@transactional
def set_language(user_id: int, typed: str) -> None:
    """If it is a change, the latest mail of their games comes again in it."""
    user = db.session.get_one(User, user_id)
    before = user.reads
    choose_language(user, typed)
    if user.reads != before:
        resend_in_new_language(user)


@transactional
def note_browser_language(user_id: int, language: str) -> None:
    follow_browser(db.session.get_one(User, user_id), language)


@transactional
def set_time_zone(user_id: int, typed: str) -> None:
    choose_zone(db.session.get_one(User, user_id), typed)


@transactional
def forget_time_zone(user_id: int) -> None:
    user = db.session.get_one(User, user_id)
    user.timezone, user.timezone_is_guessed = None, False


@transactional
def set_quiet_hours(user_id: int, start: int, end: int) -> None:
    """The same hour twice is none."""
    choose_quiet_hours(db.session.get_one(User, user_id), start, end)


@transactional
def set_unwanted_mail(user_id: int, unwanted: Collection[str]) -> None:
    for choice in unwanted:
        if choice not in MAIL_CHOICES:
            raise Invalid(
                "unknown_mail_choice", unknown_word(Message("Unknown kind of mail `{word}`."), choice, MAIL_CHOICES)
            )
    db.session.get_one(User, user_id).unwanted_mail = [choice for choice in MAIL_CHOICES if choice in unwanted]


@transactional
def set_mail_stopped(user_id: int, is_stopped: bool) -> None:
    """Stopping also declines their open invitations."""
    (stop_mail if is_stopped else resume_mail)(db.session.get_one(User, user_id))

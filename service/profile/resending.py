"""Sending a person the latest mail of their games again."""

from datetime import timedelta

from rules.state.message import Message
from service.accounts.models import User
from service.base.errors import TooMany
from service.base.rate_limits import RateLimit
from service.delivery.mail_types import Resend
from service.delivery.outbox import queue_mail
from service.games.listing import running_seats
from service.games.models import Player
from service.opponents.leagues.access import invitations_of
from service.opponents.leagues.lobby import resend_invitations

MAX_GAMES_RESENT = 10
FRESH_MAILS = RateLimit("fresh mails", most=20, per=timedelta(days=1))
NO_GAMES = Message("You have no game under way.")


def most_urgent_first(user: User) -> list[Player]:
    return sorted(running_seats(user.id), key=lambda seat: (seat.deadline is None, seat.deadline, -seat.id))


def resend(user: User, only_game_id: str | None = None) -> Message | None:
    """Returns a note if not every game's mail goes."""
    expect_few_fresh_mails(user)
    game_ids = [only_game_id] if only_game_id else [seat.game_id for seat in most_urgent_first(user)]
    for game_id in game_ids[:MAX_GAMES_RESENT]:
        queue_mail(Resend(), user.id, game_id, is_answer=True)
    invitations = 0 if only_game_id else resend_invitations(user)
    if len(game_ids) > MAX_GAMES_RESENT:
        return Message(
            "We are sending the mails of your {most} most urgent games. `games` lists them all.", most=MAX_GAMES_RESENT
        )
    return None if game_ids or invitations else NO_GAMES


def resend_in_new_language(user: User, only_game_id: str | None = None) -> Message | None:
    """The new language stands even if no more mail may be asked for today."""
    if user.is_bot or not (only_game_id or running_seats(user.id) or invitations_of(user.id)):
        return None
    try:
        return resend(user, only_game_id)
    except TooMany as limit:
        return limit.sentence


def expect_few_fresh_mails(user: User) -> None:
    if not FRESH_MAILS.take(user.id):
        limit = Message("You can ask for fresh mails {most} times a day.", most=FRESH_MAILS.most)
        raise TooMany("too_many_requests", limit)

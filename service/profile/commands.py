"""Commands about a person rather than a game. They work in any game, and in a mail to Seapost's own address."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import update

from rules import Refusal
from rules.frame.forms import Form
from service.accounts import second_addresses
from service.accounts.models import User
from service.accounts.time_zones import choose_quiet_hours, choose_zone
from service.accounts.users import choose_name, plain_address
from service.base.database import db
from service.base.errors import Failure, Invalid, TooMany
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.base.wording import long_time
from service.delivery.outbox import queue_mail
from service.games.listing import seats_of
from service.games.loading import find_game
from service.games.lobby.rematch import ask_for_rematch
from service.games.models import Game, Membership, Player, Status
from service.games.play.commands import Command, CommandContext
from service.games.reachability import resume_mail, stop_mail
from service.games.revoking import open_seats, revoke_keys

MAX_GAMES_RESENT = 10
FRESH_MAILS = RateLimit("fresh mails", most=20, per=timedelta(days=1))
ADDRESS_CHANGE = re.compile(r"(add|remove|delete)\b.*?([^\s<>\"“”(:]{1,64}@[\w.-]*\w)", re.I)


@dataclass(frozen=True)
class Visit:
    """Who asks."""

    user: User
    game_id: str | None = None  # the game in which they do
    confirmed: str | None = None  # the command that the mail which they answer asked them to confirm


@dataclass(frozen=True)
class Errand:
    """`perform` takes the visit and the command's arguments, and returns what to tell, or raises a `Failure`."""

    form: Form
    perform: Callable[..., str | None]
    only_shows: bool = False
    afterwards: Callable[[User], None] | None = None  # what touches their games, so must wait until this one is saved

    def as_command(self) -> Command:
        def perform(context: CommandContext, *args: str) -> str | None:
            assert context.player.user is not None
            try:
                return self.perform(Visit(context.player.user, context.loaded.game.id, context.confirmed), *args)
            except Failure as failure:
                raise Refusal(failure.code, failure.message) from None

        return Command(self.form, perform, needs_seat=False, only_shows=self.only_shows, afterwards=self.afterwards)


def _games(visit: Visit) -> str:
    lines = [f"{seat.game.title}: {_standing(seat, visit.user)}." for seat in open_seats(visit.user.id)]
    return "\n".join(lines) or "You have no game under way."


def _standing(seat: Player, user: User) -> str:
    if seat.standing == Membership.INVITED:
        return "you are invited"
    if seat.game.status != Status.PLAYING:
        return "paused" if seat.game.status == Status.PAUSED else "waiting for everyone to join"
    return f"your move, by {long_time(seat.clock.deadline, user)}" if seat.clock.deadline else "waiting for others"


def _resend(visit: Visit) -> str | None:
    _expect_few_fresh_mails(visit.user)
    game_ids = [visit.game_id] if visit.game_id else [seat.game_id for seat in open_seats(visit.user.id)]
    for game_id in game_ids[:MAX_GAMES_RESENT]:
        queue_mail("resend", visit.user.id, game_id, in_reply_to=None)  # an answer, so sent even after `stop`
    return None if game_ids else "You have no game under way."


def _expect_few_fresh_mails(user: User) -> None:
    if not FRESH_MAILS.take(user.id):
        raise TooMany("too_many_requests", f"You can ask for fresh mails {FRESH_MAILS.most} times a day.")


def _name(visit: Visit, typed: str) -> str:
    choose_name(visit.user, typed.removesuffix(".").strip('"“”'))
    return f"Your name is now {visit.user.name}."


def _rename_seats(user: User) -> None:
    for seat in sorted(open_seats(user.id), key=lambda seat: seat.game_id):
        db.session.execute(update(Game).filter_by(id=seat.game_id).values(version=Game.version + 1))
        seat.name = user.name


def _timezone(visit: Visit, typed: str) -> str:
    choose_zone(visit.user, typed)
    return f"Deadlines are now given in your time, in which it is {long_time(now(), visit.user)}."


def _quiet(visit: Visit, start: int = 0, end: int = 0) -> str:
    user = visit.user
    choose_quiet_hours(user, start, end)
    if user.quiet_from == user.quiet_until:
        return "You have no quiet hours."
    zone = "" if user.timezone else " They count once we know your `timezone`."
    return f"From your next decision on, nothing falls due from {start}:00 to {end}:00.{zone}"


def _address(visit: Visit, typed: str) -> str:
    change = ADDRESS_CHANGE.match(typed[:400])
    if change is None:
        raise Invalid("unreadable", "Write it like `address add me@example.org` or `address remove me@example.org`.")
    user, address = visit.user, plain_address(change[2])
    if change[1].lower() != "add":
        second_addresses.remove_address(user, address)
        return f"Replies from {address} no longer count."
    if second_addresses.may_answer_for(user, address):
        return f"Replies from {address} count already."
    if visit.game_id and visit.confirmed == ADDRESS(f"add {address}").command:
        second_addresses.vouch_for(user, address)
        return f"Replies from {address} count from now on. Please send the last one again."
    second_addresses.ask_to_confirm(user, address)
    return f"We are writing to {address}. Answer that mail from there, and replies from it will count."


def _addresses(visit: Visit) -> str:
    lines = [
        f"Replies from {second.email} count too." if second.may_answer else f"{second.email} is not confirmed yet."
        for second in second_addresses.second_addresses(visit.user)
    ]
    return "\n".join([f"Your mail goes to {visit.user.email}.", *lines])


def _revoke(visit: Visit) -> str:
    _expect_few_fresh_mails(visit.user)
    revoke_keys(visit.user.id)
    return "No earlier mail can be answered any more. Each of your games sends you a fresh one."


def _rematch(visit: Visit) -> str:
    ended = [seat.game for seat in seats_of(visit.user.id).items if seat.seat and seat.game.is_over]
    latest = max(ended, key=lambda game: game.finished_at or game.created_at, default=None)
    game_id = visit.game_id or (latest.id if latest else None)
    if game_id is None:
        raise Invalid("game_not_over", "None of your games is over yet, so there can be no rematch.")
    return ask_for_rematch(game_id, visit.user.id)


def _stop(visit: Visit) -> str:
    return (
        "Seapost sends you no more mail, and declines every invitation for you. Seats that you hold stay yours, and "
        "their clocks run on. To hear from us again, write the word resume."
    )


def _resume(visit: Visit) -> str:
    is_paused = visit.game_id and find_game(visit.game_id).status == Status.PAUSED
    return "Seapost writes to you again." + (" To end this game's pause, write `unpause`." if is_paused else "")


ADDRESS = Form("address", "address {text}", "Add or remove an address to reply from.", "address add me@example.org")
RESEND = Form("resend", "resend", "Get the latest mail again.", "resend")

ERRANDS = (
    Errand(Form("games", "games", "List your games.", "games", also=("list games",)), _games, only_shows=True),
    Errand(RESEND, _resend, only_shows=True),
    Errand(
        Form("name", "name {text}", "Choose the name that others see.", "name Robin"), _name, afterwards=_rename_seats
    ),
    Errand(Form("timezone", "timezone {text}", "Get deadlines in your own time.", "timezone Prague"), _timezone),
    Errand(
        Form(
            "quiet",
            "quiet {start:number} to {end:number}",
            "Set the hours in which nothing falls due.",
            "quiet 22 to 8",
            also=("quiet [hours] [from] {start:number} [00] [to] [until] {end:number} [00]",),
        ),
        _quiet,
    ),
    Errand(Form("quiet_off", "quiet off", "Have no quiet hours.", "quiet off", ("quiet hours off",)), _quiet),
    Errand(ADDRESS, _address),
    Errand(Form("addresses", "addresses", "List your addresses.", "addresses"), _addresses, only_shows=True),
    Errand(Form("revoke", "revoke", "Make all earlier mails useless, if one got out.", "revoke"), _revoke),
    Errand(Form("rematch", "rematch", "Invite the table of a finished game to another.", "rematch"), _rematch),
    Errand(
        Form("stop", "stop", "Get no more mail or invitations.", "stop", also=("unsubscribe",)),
        _stop,
        afterwards=stop_mail,
    ),
    Errand(Form("resume", "resume", "Get mail again.", "resume"), _resume, afterwards=resume_mail),
)

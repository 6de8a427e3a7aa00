"""Making a game, and answering its invitation."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from sqlalchemy import select

import rules
from rules import Refusal
from rules.frame.forms import Form
from rules.frame.options import unknown
from rules.language.words import without_invisibles
from rules.state.chance import commitment_to
from service.accounts.models import User
from service.accounts.people import find_or_make_user, plain_address, plain_name
from service.accounts.standing import expect_let_in, expect_unmuted
from service.base.database import db, transactional
from service.base.errors import Invalid
from service.base.mail_stops import stop_on
from service.base.runtime import now, settings
from service.base.tokens import random_name
from service.games.announcements import Declined, Joined, Lapsed, Unreachable
from service.games.commands import Command, Sitting
from service.games.follow_up import close, follow_up
from service.games.invitations import allow_invitations
from service.games.match import Match, open_match
from service.games.models import Game, Pace, Player, Standing, Status
from service.games.notices import write_to
from service.games.seats import seat_substitute, starting_orders
from service.scenarios.catalogue import playable, source_of

DEFAULT_TURN_SECONDS = 2 * 24 * 3600
MAX_TURN_SECONDS = 30 * 24 * 3600
DEFAULT_TRADE_SECONDS = 12 * 3600
DEFAULT_AWAY_DAYS = 14
MAX_AWAY_DAYS = 60
MAX_RESERVE_TURNS = 5
MAX_ENTROPY_LENGTH = 300
TURN_LIMIT = 2000

_BOT_NAMES = ("Albatross", "Cormorant", "Gannet", "Kittiwake", "Petrel", "Skua")


@dataclass(frozen=True)
class NewGame:
    scenario: str  # a slug
    invite: Sequence[str] = ()
    bots: Sequence[str] = ()
    turn_seconds: float = DEFAULT_TURN_SECONDS
    pace: str = Pace.ASK
    reserve_seconds: float | None = None  # half the turn limit, unless it is given
    trade_seconds: float = DEFAULT_TRADE_SECONDS
    weekend_pause: bool = False
    away_days: int = DEFAULT_AWAY_DAYS
    open_seats: int = 0
    allows_spectators: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    title: str | None = None
    entropy: str | None = None
    source: str | None = None  # the scenario's text, where an operator gives a file in place of a slug


@transactional
def create_game(creator_id: int | None, wanted: NewGame) -> Match:
    """The creator has a seat at once. With none, as from the command line, the first who is invited is the host."""
    creator = db.session.get_one(User, creator_id) if creator_id else None
    if creator:
        expect_let_in(creator)
        if wanted.title:
            expect_unmuted(creator)
    source = wanted.source or source_of(wanted.scenario, creator_id)
    if "turn_limit" in wanted.options:
        raise Invalid("bad_scenario", f"`turn_limit` is no option here: every game ends at turn {TURN_LIMIT:,}.")
    scenario = playable(source, {**wanted.options, "turn_limit": TURN_LIMIT})
    addresses = [*([creator.email] if creator else []), *map(plain_address, wanted.invite)]
    _expect_sound(wanted, scenario, addresses)

    users = [find_or_make_user(address) for address in addresses]
    allow_invitations(creator, [user for user in users if user is not creator])
    secret = secrets.token_bytes(32)
    game = Game(
        id=random_name(12),
        title=plain_name(wanted.title or "") or f"{users[0].name}'s game",
        status=Status.LOBBY,
        host_id=users[0].id,
        scenario_slug=wanted.scenario,
        scenario_source=source,
        options=dict(scenario.options),
        pace=wanted.pace,
        turn_seconds=wanted.turn_seconds,
        reserve_seconds=wanted.turn_seconds / 2 if wanted.reserve_seconds is None else wanted.reserve_seconds,
        trade_seconds=wanted.trade_seconds,
        weekend_pause=wanted.weekend_pause,
        away_days=wanted.away_days,
        open_seats=wanted.open_seats,
        allows_spectators=wanted.allows_spectators,
        secret=secret.hex(),
        commitment=commitment_to(secret),
        version=0,
        last_seq=0,
        created_at=now(),
        players=[Player(user_id=user.id, name=user.name, standing=Standing.INVITED) for user in users],
    )
    for bot in wanted.bots:
        seat_bot(game, bot)
    db.session.add(game)
    db.session.flush()

    match = Match(game)
    if creator:
        take_seat(match, game.players[0], wanted.entropy)
    for player in match.people:
        if player.standing == Standing.INVITED:
            invite(match, player)
    follow_up(match)
    return match


def invite(match: Match, player: Player) -> None:
    assert player.user is not None
    if stop_on(player.user.email):
        note_unreachable(match, player)
    else:
        write_to(player, "invite")


def note_unreachable(match: Match, player: Player) -> None:
    """Tell the table. A guest has the time of one turn to join in some other way."""
    match.announce(Unreachable(player.name))
    if player.standing == Standing.INVITED:
        player.lapses_at = now() + timedelta(seconds=match.game.turn_seconds)
    for other in match.people:
        if other is not player and other.standing == Standing.JOINED:
            write_to(other, "notice")


def lapse_invitations() -> None:
    overdue = select(Player.game_id, Player.user_id).where(Player.lapses_at <= now()).limit(50)
    for game_id, user_id in db.session.execute(overdue).all():
        assert user_id is not None
        _lapse(game_id, user_id)


@transactional
def _lapse(game_id: str, user_id: int) -> None:
    match, player = open_match(game_id, user_id, lock=True)
    is_due, player.lapses_at = player.lapses_at is not None, None
    if is_due and match.game.status == Status.LOBBY and player.standing == Standing.INVITED:
        withdraw(match, player, Lapsed)
        follow_up(match)


def withdraw(match: Match, player: Player, event: type[Declined | Lapsed] = Declined) -> None:
    if player.standing != Standing.DECLINED:
        player.standing = Standing.DECLINED
        match.announce(event(player.name))
    if not match.people or len(match.players) + match.game.open_seats < match.scenario.players[0]:
        close(match, "too few players are left")


def _expect_sound(wanted: NewGame, scenario: rules.Scenario, addresses: Sequence[str]) -> None:
    fewest, most = scenario.players
    seats = len(addresses) + len(wanted.bots) + wanted.open_seats
    if not addresses:
        raise Invalid("no_person", "A game needs at least one person. `seapost simulate` plays bots alone.")
    if not fewest <= seats <= most:
        raise Invalid("wrong_seat_count", f"{scenario.name} is for {fewest} to {most} players, and this makes {seats}.")
    for address in addresses:
        if addresses.count(address) > 1:
            raise Invalid("invited_twice", f"{address} would have two seats. Whoever makes a game already has one.")
    for bot in wanted.bots:
        if bot not in rules.BOTS:
            raise Invalid("unknown_bot", unknown("bot", bot, rules.BOTS))
    _expect_fair_clock(wanted)


def _expect_fair_clock(wanted: NewGame) -> None:
    if wanted.pace not in tuple(Pace):
        raise Invalid("bad_clock", unknown("pace", wanted.pace, tuple(Pace)))
    if not settings().min_turn_seconds <= wanted.turn_seconds <= MAX_TURN_SECONDS:
        limits = f"{settings().min_turn_seconds:g} to {MAX_TURN_SECONDS}"
        raise Invalid("bad_turn_limit", f"`turn_seconds` must be from {limits}, not {wanted.turn_seconds:g}.")
    bounds = {
        "reserve_seconds": (wanted.reserve_seconds or 0, MAX_RESERVE_TURNS * wanted.turn_seconds),
        "trade_seconds": (wanted.trade_seconds, MAX_TURN_SECONDS),
        "away_days": (wanted.away_days, MAX_AWAY_DAYS),
        "open_seats": (wanted.open_seats, len(rules.SEATS)),
    }
    for name, (value, most) in bounds.items():
        if not 0 <= value <= most:
            raise Invalid("bad_clock", f"`{name}` must be from 0 to {most:.0f}, not {value:g}.")


def seat_bot(game: Game, bot: str) -> None:
    name = f"{_BOT_NAMES[sum(player.user_id is None for player in game.players)]} bot"
    game.players.append(Player(bot=bot, name=name, standing=Standing.JOINED, contribution=name))


def take_seat(match: Match, player: Player, entropy: str | None) -> None:
    assert player.user is not None
    player.standing, player.name = Standing.JOINED, player.user.name
    player.book = starting_orders(match.game)
    player.contribution = without_invisibles(entropy or "")[:MAX_ENTROPY_LENGTH] or random_name(16)
    match.announce(Joined(player.name))


def _join(sitting: Sitting) -> str | None:
    if sitting.player.standing == Standing.JOINED:
        return "You have your seat already."
    if _is_wanted_as_substitute(sitting):
        if sitting.player.user_id in sitting.match.game.hands_seen_by:
            raise Refusal("hands_seen", "You have seen this game's hands as a moderator, so you cannot play in it.")
        seat_substitute(sitting.match, sitting.player)
        return f"You now play {sitting.player.seat}. Here is how things stand."
    _expect_lobby(sitting.match)
    match = sitting.match
    if (
        sitting.player.standing == Standing.DECLINED
        and len(match.players) + match.game.open_seats >= match.scenario.players[1]
    ):
        raise Refusal("lobby_closed", "Your seat has gone to someone else.")
    take_seat(sitting.match, sitting.player, sitting.entropy)
    return None


def _is_wanted_as_substitute(sitting: Sitting) -> bool:
    player = sitting.player
    return bool(player.replaces) and player.standing == Standing.INVITED and not sitting.match.game.is_over


def _decline(sitting: Sitting) -> str:
    if _is_wanted_as_substitute(sitting):
        sitting.player.standing = Standing.DECLINED
        sitting.match.announce(Declined(sitting.player.name))
        return "You have declined, and will hear no more of this game."
    _expect_lobby(sitting.match)
    withdraw(sitting.match, sitting.player)
    return "You have declined, and will hear no more of this game."


def _expect_lobby(match: Match) -> None:
    if match.game.status != Status.LOBBY:
        why = "is over" if match.game.is_over else "has started. A player who wants to go writes `leave`"
        raise Refusal("lobby_closed", f"The game {why}.")


JOIN = Form("join", "join", "Take the seat that you were invited to.", "join", also=("yes [join]", "join game"))
NO = Form("no", "no", "Decline an invitation.", "no")

COMMANDS = (Command(JOIN, _join, needs_seat=False), Command(NO, _decline, needs_seat=False))

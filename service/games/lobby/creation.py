"""Making a game."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import rules
from rules.scenarios.option_menu import options_for
from rules.state.chance import commitment_to
from rules.state.message import Message
from service.accounts.language_choice import assume_language
from service.accounts.models import User
from service.accounts.restrictions import expect_let_in, expect_unmuted
from service.accounts.users import find_or_make_user, plain_name, user_at
from service.base.addresses import plain_address
from service.base.database import db, transactional
from service.base.errors import Invalid, unknown_word
from service.base.languages import language_named
from service.base.runtime import now, settings
from service.base.scenario_texts import scenario_name
from service.base.tokens import random_name
from service.games.loading import LoadedGame
from service.games.lobby.invitation_limits import allow_invitations
from service.games.lobby.joining import invite, seat_bot, take_seat
from service.games.models import Game, Membership, Pace, Player, Status
from service.games.play.commit import commit_game
from service.games.titles import GAME_OF, title_for
from service.ratings.results import FEWEST_PEOPLE
from service.scenarios.catalogue import Listed, playable, source_of

DEFAULT_TURN_SECONDS = 2 * 24 * 3600
MAX_TURN_SECONDS = 30 * 24 * 3600
DEFAULT_TRADE_SECONDS = 12 * 3600
DEFAULT_AWAY_DAYS = 14
MAX_AWAY_DAYS = 60
MAX_RESERVE_TURNS = 5
TURN_LIMIT = 2000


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
    card_counting: bool = True
    rated: bool = False
    least_reliability: float = 0  # of whoever takes an open seat
    among_strangers: bool = False
    hides_addresses: bool = False
    league_id: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    title: str | None = None
    language: str | None = None  # for guests who have none yet; by default the host's
    entropy: str | None = None
    source: str | None = None  # the scenario's text, where an operator gives a file in place of a slug


@transactional
def create_game(creator_id: int | None, wanted: NewGame) -> LoadedGame:
    """The creator has a seat at once. With none, as from the command line, the first who is invited is the host."""
    creator = db.session.get_one(User, creator_id) if creator_id else None
    if creator:
        expect_let_in(creator)
        if wanted.title:
            expect_unmuted(creator)
    scenario = playable_scenario(wanted, creator_id)
    addresses = [*([creator.email] if creator else []), *map(plain_address, wanted.invite)]
    _expect_sound(wanted, scenario, addresses)
    _expect_one_seat_each(addresses, creator)

    users = [find_or_make_user(address) for address in addresses]
    guests = [user for user in users if user is not creator]
    allow_invitations(creator, guests)
    language = users[0].language if wanted.language is None else language_named(wanted.language)
    for guest in guests:
        assume_language(guest, language)
    loaded = open_lobby(users, wanted, scenario)
    if creator:
        take_seat(loaded, loaded.game.players[0], wanted.entropy)
    for player in loaded.people:
        if player.standing == Membership.INVITED:
            invite(loaded, player)
    commit_game(loaded)
    return loaded


def playable_scenario(wanted: NewGame, creator_id: int | None) -> rules.Scenario:
    source = wanted.source or source_of(wanted.scenario, creator_id)
    if "turn_limit" in wanted.options:
        raise Invalid(
            "bad_scenario",
            Message("`turn_limit` is no option here: every game ends at turn {limit:,}.", limit=TURN_LIMIT),
        )
    return playable(source, {**wanted.options, "turn_limit": TURN_LIMIT})


def open_lobby(users: Sequence[User], wanted: NewGame, scenario: rules.Scenario) -> LoadedGame:
    """The first user is the host. No one has joined, and no one is told."""
    secret = secrets.token_bytes(32)
    game = Game(
        id=random_name(12),
        title=plain_name(wanted.title or "") or title_for(GAME_OF, users[0].name),
        status=Status.LOBBY,
        host_id=users[0].id,
        scenario_slug=wanted.scenario,
        scenario_source=scenario.source,
        options=dict(scenario.options),
        pace=wanted.pace,
        turn_seconds=wanted.turn_seconds,
        reserve_seconds=wanted.turn_seconds / 2 if wanted.reserve_seconds is None else wanted.reserve_seconds,
        trade_seconds=wanted.trade_seconds,
        weekend_pause=wanted.weekend_pause,
        away_days=wanted.away_days,
        open_seats=wanted.open_seats,
        allows_spectators=wanted.allows_spectators,
        card_counting=wanted.card_counting,
        rated=wanted.rated,
        least_reliability=wanted.least_reliability,
        among_strangers=wanted.among_strangers or wanted.open_seats > 0,
        hides_addresses=wanted.hides_addresses,
        league_id=wanted.league_id,
        secret=secret.hex(),
        commitment=commitment_to(secret),
        version=0,
        last_seq=0,
        created_at=now(),
        players=[Player(user_id=user.id, name=user.name, standing=Membership.INVITED) for user in users],
    )
    for bot in wanted.bots:
        seat_bot(game, bot)
    db.session.add(game)
    db.session.flush()
    return LoadedGame(game)


def _expect_sound(wanted: NewGame, scenario: rules.Scenario, addresses: Sequence[str]) -> None:
    if not addresses:
        raise Invalid("no_person", Message("A game needs at least one person. `seapost simulate` plays bots alone."))
    expect_seat_count(scenario, len(addresses) + len(wanted.bots) + wanted.open_seats)
    for bot in wanted.bots:
        if bot not in rules.BOTS:
            raise Invalid("unknown_bot", unknown_word(Message("Unknown bot `{word}`."), bot, rules.BOTS))
    expect_fair_clock(wanted)
    expect_a_share(wanted.least_reliability)
    if wanted.rated:
        expect_fit_to_rate(wanted.scenario)
        bots = sum(bool(user and user.is_bot) for user in map(user_at, addresses))
        _expect_even_terms(wanted, people=max(len(addresses) - bots + wanted.open_seats, bots))


def expect_seat_count(scenario: rules.Scenario | Listed, seats: int) -> None:
    fewest, most = scenario.players
    if not fewest <= seats <= most:
        raise Invalid(
            "wrong_seat_count",
            Message(
                "{scenario} is for {fewest} to {most} players, and this makes {seats}.",
                scenario=scenario_name(scenario),
                fewest=fewest,
                most=most,
                seats=seats,
            ),
        )


def expect_a_share(least_reliability: float) -> None:
    if not 0 <= least_reliability <= 1:
        raise Invalid("bad_reliability", Message("A least reliability lies between 0 and 100%."))


def expect_fit_to_rate(slug: str) -> None:
    if slug not in rules.shipped_scenarios():
        raise Invalid("cannot_be_rated", Message("A rated game needs one of the scenarios that come with Seapost."))


def _expect_even_terms(wanted: NewGame, people: int) -> None:
    shipped = rules.shipped_scenarios()[wanted.scenario]
    defaults = {option.key: option.default for option in options_for(rules.read_scenario(shipped))}
    if wanted.source not in (None, shipped) or any(defaults.get(key) != each for key, each in wanted.options.items()):
        raise Invalid("cannot_be_rated", Message("A rated game keeps its scenario's own options."))
    if people < FEWEST_PEOPLE:
        raise Invalid("cannot_be_rated", Message("A rated game needs at least two people."))


def _expect_one_seat_each(addresses: Sequence[str], creator: User | None) -> None:
    for address in addresses:
        if addresses.count(address) > 1:
            if creator and address == creator.email:
                message = Message("{address} would have two seats. Whoever makes a game already has one.")
            else:
                message = Message("{address} is invited twice. Name each friend once.")
            raise Invalid("invited_twice", message.with_params(address=address))


def expect_fair_clock(wanted: NewGame) -> None:
    if wanted.pace not in tuple(Pace):
        raise Invalid("bad_clock", unknown_word(Message("Unknown pace `{word}`."), wanted.pace, tuple(Pace)))
    if not settings().min_turn_seconds <= wanted.turn_seconds <= MAX_TURN_SECONDS:
        raise Invalid(
            "bad_turn_limit",
            _out_of_bounds("turn_seconds", wanted.turn_seconds, settings().min_turn_seconds, MAX_TURN_SECONDS),
        )
    bounds = {
        "reserve_seconds": (wanted.reserve_seconds or 0, MAX_RESERVE_TURNS * wanted.turn_seconds),
        "trade_seconds": (wanted.trade_seconds, MAX_TURN_SECONDS),
        "away_days": (wanted.away_days, MAX_AWAY_DAYS),
        "open_seats": (wanted.open_seats, len(rules.SEATS)),
    }
    for name, (value, most) in bounds.items():
        if not 0 <= value <= most:
            raise Invalid("bad_clock", _out_of_bounds(name, value, 0, most))


def _out_of_bounds(name: str, value: float, least: float, most: float) -> Message:
    return Message(
        "`{name}` must be from {least:g} to {most:.0f}, not {value:g}.", name=name, least=least, most=most, value=value
    )

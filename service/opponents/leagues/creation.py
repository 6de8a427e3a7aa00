"""Making a league, or its next season."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from rules.state.message import Message, plural
from service.accounts.language_choice import assume_language
from service.accounts.models import User
from service.accounts.restrictions import expect_let_in, expect_unmuted, may_invite
from service.accounts.users import find_or_make_user, plain_name
from service.base.addresses import plain_address
from service.base.database import db, transactional
from service.base.errors import Conflict, Invalid
from service.base.queries import count_of
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.delivery.suppressions import suppression_of
from service.games.lobby.creation import DEFAULT_TURN_SECONDS, NewGame, expect_fair_clock
from service.games.lobby.invitation_limits import allow_invitations
from service.games.models import UNFINISHED, Membership, Pace, Status
from service.games.play.commit import LOBBY_REMINDER_AFTER
from service.opponents.leagues.access import own_league
from service.opponents.leagues.lobby import FEWEST_MEMBERS
from service.opponents.leagues.mail import invitation
from service.opponents.leagues.models import League, Member
from service.opponents.notes import write_note
from service.opponents.tables import expect_table_size, shipped_scenario, usual_table_size
from service.scenarios.catalogue import FIRST_SCENARIO

MOST_MEMBERS = 200
MOST_GAMES_EACH = 10
MOST_RUNNING = 5  # that one person has made
TO_STRANGERS = RateLimit("league invitations to strangers", most=200, per=timedelta(days=7))


@dataclass(frozen=True)
class NewLeague:
    name: str
    invite: Sequence[str]
    scenario: str = FIRST_SCENARIO
    table_size: int | None = None
    games_each: int = 3
    turn_seconds: float = DEFAULT_TURN_SECONDS
    pace: str = Pace.ASK
    rated: bool = False


@transactional
def create_league(maker_id: int, wanted: NewLeague) -> League:
    """Its maker plays too. An address that is given twice, or is the maker's own, counts once."""
    maker = db.session.get_one(User, maker_id)
    expect_unmuted(maker)
    if len(wanted.invite) > 2 * MOST_MEMBERS:
        raise _wrong_size(len(wanted.invite) + 1)
    addresses = [address for address in dict.fromkeys(map(plain_address, wanted.invite)) if address != maker.email]
    league = _new_league(maker, wanted, 1 + len(addresses))
    guests = [find_or_make_user(address) for address in addresses]
    allow_invitations(maker, guests, TO_STRANGERS)
    _invite(league, guests)
    return league


@transactional
def next_season(league_id: int, user_id: int) -> League:
    """On the same terms, for those who played. Asking again gives the same season."""
    last = own_league(league_id, user_id)
    if last.next_season_id and (begun := db.session.get_one(League, last.next_season_id)).status != Status.ABANDONED:
        return begun
    if last.status != Status.FINISHED:
        raise Conflict("league_not_over", Message("The next season comes once all the games of this one are over."))
    people = [member.person for member in last.joined if member.person is not last.maker]
    guests = [person for person in people if not person.is_deleted and may_invite(last.maker, person)]
    wanted = NewLeague(
        last.name, (), last.scenario, last.table_size, last.games_each, last.turn_seconds, last.pace, last.rated
    )
    league = _new_league(last.maker, wanted, 1 + len(guests))
    league.season = last.season + 1
    allow_invitations(last.maker, guests, TO_STRANGERS)
    _invite(league, guests)
    last.next_season_id = league.id
    return league


def _new_league(maker: User, wanted: NewLeague, people: int) -> League:
    expect_let_in(maker)
    scenario = shipped_scenario(wanted.scenario)
    table_size = usual_table_size(scenario, 4) if wanted.table_size is None else wanted.table_size
    expect_table_size(scenario, table_size)
    expect_fair_clock(NewGame(wanted.scenario, turn_seconds=wanted.turn_seconds, pace=wanted.pace))
    if not (name := plain_name(wanted.name)):
        raise Invalid("bad_name", Message("A name needs at least one visible character."))
    if not FEWEST_MEMBERS <= people <= MOST_MEMBERS:
        raise _wrong_size(people)
    if not 1 <= wanted.games_each <= MOST_GAMES_EACH:
        raise Invalid("bad_league", Message("In a league, everyone plays 1 to {most} games.", most=MOST_GAMES_EACH))
    if count_of(select(League.id).where(League.maker_id == maker.id, League.status.in_(UNFINISHED))) >= MOST_RUNNING:
        message = plural(
            "You can run {count} league at a time.", "You can run {count} leagues at a time.", MOST_RUNNING
        )
        raise Conflict("too_many_leagues", message)
    return League(
        maker=maker,
        name=name,
        season=1,
        status=Status.LOBBY,
        scenario=wanted.scenario,
        table_size=table_size,
        games_each=wanted.games_each,
        turn_seconds=wanted.turn_seconds,
        pace=wanted.pace,
        rated=wanted.rated,
        created_at=now(),
        due_at=now() + LOBBY_REMINDER_AFTER,
        members=[Member(person=maker, standing=Membership.JOINED)],
    )


def _wrong_size(people: int) -> Invalid:
    message = Message(
        "A league is for {fewest} to {most} people, its maker included, and this makes {people}.",
        fewest=FEWEST_MEMBERS,
        most=MOST_MEMBERS,
        people=people,
    )
    return Invalid("bad_league", message)


def _invite(league: League, guests: Sequence[User]) -> None:
    league.members += [Member(person=guest, standing=Membership.INVITED) for guest in guests]
    db.session.add(league)
    db.session.flush()
    for member in league.invited:
        assume_language(member.person, league.maker.language)
        write_note(member.person, invitation(league, member))


def unreachable_in(league: League) -> list[str]:
    """The names of the guests whom no invitation can reach."""
    return [member.person.name for member in league.invited if suppression_of(member.person.email)]

"""A league before its games: joining, declining, starting and calling off."""

from rules.state.message import Message
from service.accounts.blocks import blocks_among
from service.accounts.models import User
from service.accounts.restrictions import expect_let_in, is_shut_out
from service.base.database import db, transactional
from service.base.errors import Conflict
from service.base.runtime import now
from service.games.models import LeagueTable, Membership, Status
from service.games.play.commit import LOBBY_CLOSES_AFTER
from service.opponents.leagues import mail
from service.opponents.leagues.access import invitations_of, open_league, own_league
from service.opponents.leagues.games import start_games_after_commit
from service.opponents.leagues.models import League
from service.opponents.leagues.schedule import schedule
from service.opponents.notes import write_note

FEWEST_MEMBERS = 3


@transactional
def join_league(league_id: int, user_id: int) -> League:
    """It starts when everyone has answered."""
    league, member = open_league(league_id, user_id, lock=True)
    expect_let_in(member.person)
    if member.standing != Membership.JOINED or league.status == Status.ABANDONED:
        _expect_lobby(league)
        member.standing = Membership.JOINED
        _go_on_if_all_have_answered(league)
    return league


@transactional
def decline_league(league_id: int, user_id: int) -> League:
    league, member = open_league(league_id, user_id, lock=True)
    _expect_lobby(league)
    if user_id == league.maker_id:
        return cancel_league(league_id, user_id)
    member.standing = Membership.DECLINED
    _go_on_if_all_have_answered(league)
    return league


@transactional
def start_league(league_id: int, user_id: int) -> League:
    """With those who have joined. One that has started already stays as it is."""
    league = own_league(league_id, user_id)
    if league.status in (Status.PLAYING, Status.FINISHED):
        return league
    _expect_lobby(league)
    _drop_those_who_cannot_play(league, is_starting=True)
    if len(league.joined) < FEWEST_MEMBERS:
        message = Message(
            "A league needs {fewest} people, and only {joined} are in so far.",
            fewest=FEWEST_MEMBERS,
            joined=len(league.joined),
        )
        raise Conflict("too_few_joined", message)
    _start(league)
    return league


@transactional
def cancel_league(league_id: int, user_id: int) -> League:
    league = own_league(league_id, user_id)
    _expect_lobby(league)
    _call_off(league, Message("{name} has decided so.", name=league.maker.name))
    return league


def resend_invitations(user: User) -> int:
    """Returns how many that was."""
    invitations = invitations_of(user.id)
    for member in invitations:
        write_note(user, mail.invitation(member.league, member))
    return len(invitations)


def watch_lobby(league: League) -> None:
    """As with a game, its maker is reminded once, and in the end it closes."""
    closes_at = league.created_at + LOBBY_CLOSES_AFTER
    if closes_at <= now():
        _call_off(league, Message("It did not start in {time}.", time=LOBBY_CLOSES_AFTER))
        return
    league.due_at = closes_at
    _go_on_if_all_have_answered(league)
    if league.status == Status.LOBBY:
        write_note(league.maker, mail.still_waiting(league))


def _expect_lobby(league: League) -> None:
    if league.status == Status.ABANDONED:
        raise Conflict("league_closed", Message("The league is called off."))
    if league.status != Status.LOBBY:
        raise Conflict("league_closed", Message("The league has started."))


def _drop_those_who_cannot_play(league: League, *, is_starting: bool) -> None:
    """A suspension may yet end before the start."""
    for member in (*league.joined, *league.invited):
        if member.person.is_deleted or member.person.banned_at:
            member.standing = Membership.DECLINED
        elif is_starting and is_shut_out(member.person):
            member.standing = Membership.DECLINED
            write_note(member.person, mail.started_without(league))


def _go_on_if_all_have_answered(league: League) -> None:
    _drop_those_who_cannot_play(league, is_starting=False)
    _drop_those_who_cannot_play(league, is_starting=not league.invited)
    if len(league.joined) + len(league.invited) < FEWEST_MEMBERS:
        _call_off(league, Message("Too few people are left."))
    elif not league.invited:
        _start(league)


def _call_off(league: League, reason: Message) -> None:
    league.status, league.due_at = Status.ABANDONED, None
    for member in (*league.joined, *league.invited):
        write_note(member.person, mail.called_off(league, reason))


def _start(league: League) -> None:
    for member in league.invited:
        member.standing = Membership.DECLINED
        write_note(member.person, mail.started_without(league))
    league.status, league.due_at = Status.PLAYING, None
    people = [member.person_id for member in league.joined]
    tables = schedule(people, league.table_size, league.games_each, blocks_among(people), seed=league.id)
    db.session.add_all(
        LeagueTable(league_id=league.id, number=number, people=table, due_at=now())
        for number, table in enumerate(tables, 1)
    )
    start_games_after_commit(league.id, len(tables))

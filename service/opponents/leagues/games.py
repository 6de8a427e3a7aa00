"""The queue of a league's tables: starting each game, and counting it when it has ended. One table to a transaction."""

from contextlib import nullcontext
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import select

from rules.bots.roster import BEST_BOT
from service.accounts.users import MAX_NAME_LENGTH
from service.base.backoff import backoff
from service.base.database import db, transactional
from service.base.queues import BATCH, Doubt, Item, Queue, start_after_commit
from service.base.runtime import Job, now
from service.games.lobby.creation import NewGame
from service.games.lobby.matched_games import Entry, start_matched_game
from service.games.models import LeagueTable, Status
from service.opponents.leagues.access import locked_league
from service.opponents.leagues.mail import standings_note
from service.opponents.leagues.models import League
from service.opponents.leagues.standings import Score, scores_at, standings_of, tables_of
from service.opponents.notes import write_note
from service.opponents.tables import shipped_scenario

STARTED_BEFORE_ANSWERING = 20  # the worker starts the rest
BETWEEN_STANDINGS = timedelta(days=1)  # for those who did not play in the game that ended
LONGEST_PAUSE_SWEEPS = 720


class _Key(NamedTuple):
    league_id: int
    number: int


def start_games_after_commit(league_id: int, tables: int) -> None:
    first_few = [_Key(league_id, number + 1) for number in range(min(tables, STARTED_BEFORE_ANSWERING))]
    start_after_commit(TABLES, f"league {league_id}", first_few)


def _due() -> list[Item[_Key]]:
    due = select(LeagueTable.league_id, LeagueTable.number, LeagueTable.setbacks).where(LeagueTable.due_at <= now())
    return [
        Item(_Key(league_id, number), league_id, Doubt.SET_BACK if setbacks else Doubt.NONE)
        for league_id, number, setbacks in db.session.execute(due.order_by(LeagueTable.due_at).limit(BATCH))
    ]


@transactional
def _attend(key: _Key) -> bool:
    league = locked_league(key.league_id)
    table = db.session.get(LeagueTable, key, with_for_update=True)
    if not (league and table and table.due_at):
        return True
    table.due_at, table.setbacks = None, 0
    if table.game_id:
        table.scores = list(scores_at(table))
    else:
        _start_game(league, table)
    if table.scores:
        _tell_standings(league, table)
    return True


def _start_game(league: League, table: LeagueTable) -> None:
    """A bot fills a table that is too small for the scenario, and stands in for an account that is gone."""
    members = {member.person_id: member.person for member in league.members}
    people = [members[person_id] for person_id in table.people if not members[person_id].is_deleted]
    if not people:
        table.scores = [Score()] * len(table.people)
        return
    number = f" #{table.number}"
    wanted = NewGame(
        league.scenario,
        bots=[BEST_BOT] * (max(len(table.people), shipped_scenario(league.scenario).players[0]) - len(people)),
        turn_seconds=league.turn_seconds,
        pace=league.pace,
        rated=league.rated,
        allows_spectators=True,  # so that members can follow the other tables
        league_id=league.id,
        title=league.name[: MAX_NAME_LENGTH - len(number)] + number,
    )
    entries = [Entry(person, league.pace) for person in people]
    table.game_id = start_matched_game(entries, wanted, in_this_order=True).game.id


def _tell_standings(league: League, ended: LeagueTable) -> None:
    games_left = sum(table.scores is None for table in tables_of(league))
    if not games_left:
        league.status = Status.FINISHED
    standings = standings_of(league)
    for member in league.joined:
        is_due = member.told_at is None or now() - member.told_at >= BETWEEN_STANDINGS
        if is_due or not games_left or member.person_id in ended.people:
            member.told_at = now()
            write_note(member.person, standings_note(league, standings, member.person_id, games_left))


@transactional
def _set_back(key: _Key, error: Exception) -> None:
    table = db.session.get_one(LeagueTable, key, with_for_update=True)
    table.due_at = now() + backoff(table.setbacks, LONGEST_PAUSE_SWEEPS)
    table.setbacks += 1


TABLES = Queue(Job.LEAGUES, _due, lambda: nullcontext(_attend), _set_back, threads=lambda: 1)

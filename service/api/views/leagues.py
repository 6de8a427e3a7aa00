# mypy: allow-untyped-decorators
"""Leagues."""

from typing import Any

from flask import url_for

from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.schemas.opponents import LeaguePageSchema, LeagueSchema, NewLeagueSchema
from service.api.schemas.requests import PageQuery
from service.base.paging import Page
from service.opponents.leagues import creation, lobby
from service.opponents.leagues.access import leagues_of, open_league
from service.opponents.leagues.models import League
from service.opponents.leagues.standings import standings_of, tables_of

routes = Blueprint("leagues", "Play many games at once among one group of people.")

LEAGUE = "/leagues/<int:league_id>"

_EXAMPLE = {"name": "Winter Cup", "scenario": "classic", "invite": ["bob@example.org", "eve@example.org"]}


@routes.post("/leagues")
@routes.arguments(NewLeagueSchema, example=_EXAMPLE)
@routes.response(201, LeagueSchema)
def make_league(wanted: creation.NewLeague) -> tuple[dict[str, Any], dict[str, str]]:
    """Make a league, in which you play too

    All its games start when everyone has answered, or when you start it.
    """
    return _made(creation.create_league(caller().user_id, wanted))


@routes.get("/leagues")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, LeaguePageSchema)
def list_leagues(after: int, limit: int = 20) -> Page[dict[str, Any]]:
    """List your leagues and invitations to them, newest first"""
    page = leagues_of(caller().user_id, after, limit)
    return Page([_shown(league) for league in page.items], page.next)


@routes.get(LEAGUE)
@routes.response(200, LeagueSchema)
def get_league(league_id: int) -> dict[str, Any]:
    """Get a league of yours, with its games and standings"""
    return _shown(open_league(league_id, caller().user_id)[0])


@routes.post(f"{LEAGUE}/join")
@routes.response(200, LeagueSchema)
def join_league(league_id: int) -> dict[str, Any]:
    """Take part in a league that you were invited to"""
    return _shown(lobby.join_league(league_id, caller().user_id))


@routes.post(f"{LEAGUE}/decline")
@routes.response(200, LeagueSchema)
def decline_league(league_id: int) -> dict[str, Any]:
    """Stay out of a league that has not started"""
    return _shown(lobby.decline_league(league_id, caller().user_id))


@routes.post(f"{LEAGUE}/start")
@routes.response(200, LeagueSchema)
def start_league(league_id: int) -> dict[str, Any]:
    """Start your league with those who have joined

    If it has started already, nothing changes. In a large league, the worker starts most of the games.
    """
    return _shown(lobby.start_league(league_id, caller().user_id))


@routes.post(f"{LEAGUE}/cancel")
@routes.response(200, LeagueSchema)
def cancel_league(league_id: int) -> dict[str, Any]:
    """Call off your league before it starts"""
    return _shown(lobby.cancel_league(league_id, caller().user_id))


@routes.post(f"{LEAGUE}/next-season")
@routes.response(201, LeagueSchema)
def make_next_season(league_id: int) -> tuple[dict[str, Any], dict[str, str]]:
    """Invite those who played in your finished league to another season"""
    return _made(creation.next_season(league_id, caller().user_id))


def _made(league: League) -> tuple[dict[str, Any], dict[str, str]]:
    return _shown(league), {"Location": url_for(".get_league", league_id=league.id)}


def _shown(league: League) -> dict[str, Any]:
    member = league.member(caller().user_id)
    assert member is not None
    terms = ("id", "name", "season", "status", "scenario", "table_size", "games_each", "turn_seconds", "rated")
    return {name: getattr(league, name) for name in terms} | {
        "maker": league.maker.name,
        "you": member.standing,
        "missing": [guest.person.name for guest in league.invited],
        "unreachable": creation.unreachable_in(league),
        "games": [table.game_id for table in tables_of(league) if table.game_id],
        "standings": standings_of(league),
        "next_season": league.next_season_id,
    }

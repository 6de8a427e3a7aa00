# mypy: allow-untyped-decorators
"""Making, listing and looking at games."""

from flask import Response, jsonify, url_for

from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.etags import tagged, unless_unchanged
from service.api.idempotency import once
from service.api.schemas.answers import GamePageSchema, GameSchema
from service.api.schemas.requests import KeyHeader, NewGameSchema, PageQuery
from service.api.showing import show_game
from service.games.listing import seats_of
from service.games.lobby import NewGame, create_game
from service.games.match import Match, open_match

routes = Blueprint("games", "Make games and look at them.")


@routes.post("/games")
@routes.arguments(NewGameSchema, example={"scenario": "classic", "invite": ["bob@example.org"], "bots": 1})
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(201, GameSchema)
def make_game(wanted: NewGame, key: str | None = None) -> Response:
    """Make a game

    You have a seat at once. It starts when everyone has joined, and the seats are drawn by lot.
    """
    return once(key, lambda: _created(create_game(caller().user_id, wanted)))


def _created(match: Match) -> Response:
    game = show_game(match, match.player_for(caller().user_id))
    response = tagged(jsonify(game), game)
    response.status_code, response.location = 201, url_for(".get_game", game_id=match.game.id)
    return response


@routes.get("/games")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, GamePageSchema)
def list_games(after: int, limit: int = 50) -> Response:
    """List your games and invitations, newest first"""
    page = seats_of(caller().user_id, before=after or None, size=limit)
    return jsonify(items=[show_game(Match(player.game), player) for player in page.items], next=page.next)


@routes.get("/games/<game_id>")
@routes.response(200, GameSchema)
@routes.alt_response(304, description="`If-None-Match` names the game's `ETag`.")
def get_game(game_id: str) -> Response:
    """Get a game as you see it"""
    game = show_game(*open_match(game_id, caller().user_id))
    return unless_unchanged(tagged(jsonify(game), game))

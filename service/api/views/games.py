# mypy: allow-untyped-decorators
"""Making, listing and looking at games."""

from flask import Response, jsonify, url_for

from service.api.access import caller, open_to_read
from service.api.blueprint import Blueprint
from service.api.etags import game_answer
from service.api.game_json import show_game
from service.api.language import answer_wording
from service.api.schemas.answers import GamePageSchema, GameSchema, RematchSchema
from service.api.schemas.requests import NewGameSchema, PageQuery
from service.base.responses import unless_unchanged
from service.games.access import member_of
from service.games.listing import seats_of
from service.games.loading import LoadedGame, find_game
from service.games.lobby.creation import NewGame, create_game
from service.games.lobby.open_tables import open_tables
from service.games.lobby.rematch import ask_for_rematch
from service.games.models import Channel

routes = Blueprint("games", "Make games and look at them.")


@routes.post("/games")
@routes.arguments(NewGameSchema, example={"scenario": "classic", "invite": ["bob@example.org"], "bots": 1})
@routes.response(201, GameSchema)
def make_game(wanted: NewGame) -> Response:
    """Make a game

    You have a seat at once. It starts when everyone has joined, and the seats are drawn by lot.
    """
    loaded = create_game(caller().user_id, wanted)
    game = show_game(loaded, loaded.player_for(caller().user_id))
    response = game_answer(game)
    response.status_code, response.location = 201, url_for(".get_game", game_id=loaded.game.id)
    return response


@routes.get("/games")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, GamePageSchema)
def list_games(after: int, limit: int = 50) -> Response:
    """List your games and invitations, newest first"""
    page = seats_of(caller().user_id, before=after or None, size=limit)
    return jsonify(items=[show_game(LoadedGame(player.game), player) for player in page.items], next=page.next)


@routes.get("/tables")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, GamePageSchema)
def list_open_tables(after: int, limit: int = 50) -> Response:
    """List the games with a seat that anyone may join, newest first"""
    page = open_tables(caller().user_id, after, limit)
    return jsonify(items=[show_game(LoadedGame(game), None) for game in page.items], next=page.next)


@routes.get("/games/<game_id>")
@routes.response(200, GameSchema)
@routes.alt_response(304, description="`If-None-Match` names the game's `ETag`.")
def get_game(game_id: str) -> Response:
    """Get a game as you see it

    Anyone may get a game that allows spectators or has an open seat, and sees only what is public.
    """
    return unless_unchanged(game_answer(show_game(*open_to_read(game_id))))


@routes.post("/games/<game_id>/rematch")
@routes.response(200, RematchSchema)
def rematch_game(game_id: str) -> Response:
    """Play a game that is over again, with the same table

    The first to ask invites the others, and whoever asks later joins.
    """
    user_id = caller().user_id
    rematch = ask_for_rematch(game_id, user_id, Channel.API)
    game = find_game(rematch.game_id)
    player = member_of(game, user_id)
    return jsonify(
        note=answer_wording().text(rematch.note), game=show_game(LoadedGame(game), player) if player else None
    )

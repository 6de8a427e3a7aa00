# mypy: allow-untyped-decorators
"""What has happened in a game."""

from flask import Response, jsonify

from service.api.access import caller, open_to_read
from service.api.blueprint import Blueprint
from service.api.game_json import show_event
from service.api.live.long_polling import hold_request
from service.api.live.schemas import HeldQuery
from service.api.schemas.answers import EventPageSchema
from service.api.schemas.history import RecordSchema
from service.api.schemas.requests import MAX_PAGE
from service.games.history.log import events_after
from service.games.history.records import record_for
from service.games.loading import find_game
from service.games.waiters import Count

routes = Blueprint("history", "Read what has happened in a game.")


@routes.get("/games/<game_id>/events")
@routes.arguments(HeldQuery, location="query", as_kwargs=True)
@routes.response(200, EventPageSchema)
def list_events(game_id: str, after: int, wait: float, limit: int = MAX_PAGE) -> Response:
    """List the events after a `seq`, as you may see them

    With `wait`, the request is held until there is one, or the seconds are up and `items` is empty.
    """
    if wait and find_game(game_id).last_seq <= after:
        hold_request(Count.EVENTS_OF_GAME, game_id, above=after, seconds=wait)
    loaded, player = open_to_read(game_id)
    page = events_after(loaded, player, after, limit)
    return jsonify(items=[show_event(logged) for logged in page.items], next=page.next)


@routes.get("/games/<game_id>/record")
@routes.response(200, RecordSchema)
def get_record(game_id: str) -> Response:
    """Get the record of a game that is over

    It is for the game's players. `seapost replay` and `seapost verify` read it.
    """
    return jsonify(record_for(game_id, caller().user_id).to_json())

# mypy: allow-untyped-decorators
"""What has happened in a game."""

from flask import Response, jsonify

from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.schemas.answers import EventPageSchema
from service.api.schemas.requests import MAX_PAGE, PageQuery
from service.api.showing import show_event
from service.games.history import events_after, record_of
from service.games.match import open_match

routes = Blueprint("history", "Read what has happened in a game.")


@routes.get("/games/<game_id>/events")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, EventPageSchema)
def list_events(game_id: str, after: int, limit: int = MAX_PAGE) -> Response:
    """List the events after a `seq`, as you may see them"""
    match, player = open_match(game_id, caller().user_id)
    page = events_after(match, player.seat, after, limit)
    return jsonify(items=[show_event(told) for told in page.items], next=page.next)


@routes.get("/games/<game_id>/record")
@routes.response(200, {"type": "object"})
def get_record(game_id: str) -> Response:
    """Get the record of a game that is over

    `seapost replay` and `seapost verify` read it.
    """
    match, _ = open_match(game_id, caller().user_id)
    return jsonify(record_of(match).to_json())

# mypy: allow-untyped-decorators
"""What spares a client the geometry, the rules, and even the thinking."""

from flask import Response, jsonify

from rules import RESOURCES
from rules.state.message import Message
from service.api.access import open_to_read
from service.api.blueprint import Blueprint
from service.api.game_json import caller_wording
from service.api.graph import show_board
from service.api.paging import page_by_place
from service.api.schemas.board import BoardSchema, KnownSchema, SuggestionPageSchema
from service.api.schemas.requests import MAX_PAGE, PageQuery
from service.base.errors import NotFound
from service.base.responses import unless_unchanged
from service.games.history.counting import card_count
from service.games.play.quick_replies import letter_at, moves_to_suggest

routes = Blueprint("board", "Get the board as a graph, and advice.")


@routes.get("/games/<game_id>/board")
@routes.response(200, BoardSchema)
@routes.alt_response(304, description="`If-None-Match` names the answer's `ETag`.")
def get_board(game_id: str) -> Response:
    """Get the board as a graph, with costs, your rates, supplies and the twists

    Places and their neighbours stay the same for the whole game. The rest is as it stands now.
    """
    loaded, player = open_to_read(game_id)
    loaded.expect_started()
    return unless_unchanged(jsonify(show_board(loaded.view(player), caller_wording(loaded))))


@routes.get("/games/<game_id>/known")
@routes.response(200, KnownSchema)
def get_known(game_id: str) -> Response:
    """Count the cards

    The least and the most that each seat can hold, from the events that you have seen.
    """
    loaded, player = open_to_read(game_id)
    if loaded.game.card_counting:
        loaded.expect_started()
    count = card_count(loaded, player)
    if count is None:
        raise NotFound("no_card_counting", Message("This game was made without card counting."))
    seats = {
        seat: {kind: {"least": least.amount(kind), "most": count.most[seat].amount(kind)} for kind in RESOURCES}
        for seat, least in count.least.items()
    }
    return jsonify(seats=seats)


@routes.get("/games/<game_id>/suggestions")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, SuggestionPageSchema)
def list_suggestions(game_id: str, after: int, limit: int = MAX_PAGE) -> Response:
    """List the advisor's ready-made commands

    They are those that a mail would offer. There are none while you have nothing to do.
    """
    loaded, player = open_to_read(game_id)
    replies = moves_to_suggest(loaded, player) if player else []
    wording = caller_wording(loaded)
    shown = [
        {
            "letter": letter_at(position),
            "commands": reply.commands,
            "actions": [action.to_json() for action in reply.actions],
            "why": wording.text(reply.why),
            "places": reply.places,
        }
        for position, reply in enumerate(replies)
    ]
    page = page_by_place(shown, after, limit)
    return jsonify(items=page.items, next=page.next)

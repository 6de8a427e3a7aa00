# mypy: allow-untyped-decorators
"""The board as a picture."""

from flask import Response

from rules import Event, event_for
from rules.state.events import event_from_json
from rules.state.seats import Seat
from service.api.access import open_to_read
from service.api.blueprint import Blueprint
from service.api.etags import unless_unchanged
from service.api.problems import ApiFailure
from service.games.history.log import mainline
from service.games.loading import LoadedGame
from service.pictures.drawing import board_svg
from service.pictures.png import board_png
from service.pictures.scene import Scene

MARKS_FOR_EACH_SEAT = 2  # in set-up, that is one round

routes = Blueprint("pictures", "See the board, with the last moves marked.")

_may_be_unchanged = routes.alt_response(304, description="`If-None-Match` names the picture's `ETag`.")


@routes.get("/games/<game_id>/board.svg")
@routes.response(200, {"type": "string"}, content_type="image/svg+xml")
@_may_be_unchanged
def get_board_svg(game_id: str) -> Response:
    """Get the board as SVG"""
    return svg_answer(board_svg(_scene(game_id)))


def svg_answer(svg: str) -> Response:
    response = Response(svg, mimetype="image/svg+xml")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
    return unless_unchanged(response)


@routes.get("/games/<game_id>/board.png")
@routes.response(200, {"type": "string", "format": "binary"}, content_type="image/png")
@_may_be_unchanged
def get_board_png(game_id: str) -> Response:
    """Get the board as PNG"""
    return unless_unchanged(Response(board_png(_scene(game_id)), mimetype="image/png"))


def expect_started(loaded: LoadedGame) -> None:
    if not loaded.has_started:
        why = "this one never did" if loaded.game.is_over else "that is once everyone has joined"
        raise ApiFailure("not_started", f"The board is dealt when the game starts, and {why}.")


def _scene(game_id: str) -> Scene:
    loaded, player = open_to_read(game_id)
    expect_started(loaded)
    return Scene(loaded.view(player), loaded.names, _last_moves(loaded, player.seat if player else None))


def _last_moves(loaded: LoadedGame, viewer: Seat | None) -> list[Event]:
    """The last events that happened at a place on the board and were not taken back."""
    wanted = MARKS_FOR_EACH_SEAT * len(loaded.players)
    placed: list[Event] = []
    for entry in reversed(mainline(loaded)):
        events = [event_for(event_from_json(stored), viewer) for stored in entry.events]
        placed[:0] = [event for event in events if event.places()]
        if len(placed) >= wanted:
            break
    return placed

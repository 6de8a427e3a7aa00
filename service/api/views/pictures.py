# mypy: allow-untyped-decorators
"""The board as a picture."""

from flask import Response

from service.api.access import open_to_read
from service.api.blueprint import Blueprint
from service.api.language import answer_wording
from service.base.responses import svg_answer, unless_unchanged
from service.games.history.log import last_moves
from service.pictures.drawing import board_svg
from service.pictures.png import board_png
from service.pictures.scene import Scene

routes = Blueprint("pictures", "See the board, with the last moves marked.")

_may_be_unchanged = routes.alt_response(304, description="`If-None-Match` names the picture's `ETag`.")


@routes.get("/games/<game_id>/board.svg")
@routes.response(200, {"type": "string"}, content_type="image/svg+xml")
@_may_be_unchanged
def get_board_svg(game_id: str) -> Response:
    """Get the board as SVG"""
    return svg_answer(board_svg(_scene(game_id)))


@routes.get("/games/<game_id>/board.png")
@routes.response(200, {"type": "string", "format": "binary"}, content_type="image/png")
@_may_be_unchanged
def get_board_png(game_id: str) -> Response:
    """Get the board as PNG"""
    return unless_unchanged(Response(board_png(_scene(game_id)), mimetype="image/png"))


def _scene(game_id: str) -> Scene:
    loaded, player = open_to_read(game_id)
    loaded.expect_started()
    return Scene(loaded.view(player), loaded.names, last_moves(loaded, player), wording=answer_wording())

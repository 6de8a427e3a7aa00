# mypy: allow-untyped-decorators
"""The board as a picture."""

from collections.abc import Callable

from flask import Response

from service.api.access import open_to_read
from service.api.blueprint import Blueprint
from service.api.language import answer_wording
from service.base.responses import made_unless_unchanged, svg_answer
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
    return _picture(game_id, lambda scene: svg_answer(board_svg(scene)))


@routes.get("/games/<game_id>/board.png")
@routes.response(200, {"type": "string", "format": "binary"}, content_type="image/png")
@_may_be_unchanged
def get_board_png(game_id: str) -> Response:
    """Get the board as PNG"""
    return _picture(game_id, lambda scene: Response(board_png(scene), mimetype="image/png"))


def _picture(game_id: str, draw: Callable[[Scene], Response]) -> Response:
    loaded, player = open_to_read(game_id)
    loaded.expect_started()
    wording = answer_wording()
    return made_unless_unchanged(
        (loaded.game.head, player and player.seat, loaded.names, wording.language),
        lambda: draw(Scene(loaded.view(player), loaded.names, last_moves(loaded, player), wording=wording)),
    )

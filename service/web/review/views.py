from flask import Response, render_template
from flask.typing import ResponseReturnValue

from rules.state.message import Message
from service.base.errors import NotFound
from service.base.responses import svg_answer
from service.base.templating import set_seats
from service.base.wording import percent
from service.games.access import open_game
from service.games.review import sentences
from service.games.review.reading import review_for
from service.pictures.drawing import map_svg
from service.web.review.chart import ChanceChart
from service.web.review.moments import shown_moments
from service.web.site.pages import Pages
from service.web.site.visitor import find_or_sign_in

pages = Pages("review", url_prefix="/games/<game_id>/review", public=True)

REFRESH_SECONDS = 2


@pages.get("")
def show(game_id: str) -> ResponseReturnValue:
    loaded, player = find_or_sign_in(open_game, game_id)
    findings = review_for(loaded, player)
    set_seats(loaded.names, player.seat if player else None)
    if findings is None:
        return render_template("web/review/pending.html", game=loaded.game), 202, {"Refresh": str(REFRESH_SECONDS)}
    return render_template(
        "web/review/review.html",
        game=loaded.game,
        names=loaded.names,
        player=player,
        review=findings,
        chart=ChanceChart(findings.chances),
        moments=shown_moments(loaded, findings.moments),
        sentences=sentences,
        percent=percent,
    )


@pages.get("/<int:move>.svg")
def board(game_id: str, move: int) -> Response:
    """As it stood at one of the reader's moments."""
    loaded, player = find_or_sign_in(open_game, game_id)
    findings = review_for(loaded, player)
    moments = [moment for moment in findings.moments if moment.move == move] if findings else []
    if not moments:
        raise NotFound("no_such_move", Message("Your review has no such move."))
    [shown] = shown_moments(loaded, moments)
    return svg_answer(map_svg(shown.scene))

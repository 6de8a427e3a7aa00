from flask import flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules import RESOURCES
from service.base.errors import NotFound, Stale
from service.base.tokens import random_name
from service.games.access import open_game, visible_game
from service.pictures.drawing import board_svg
from service.pictures.layout import whole_sheet
from service.web.review.summary import summary_of
from service.web.site.pages import Pages
from service.web.site.visitor import member
from service.web.table.page import TablePage
from service.web.table.sending import Feedback, send
from service.web.table.spectators import admitted

pages = Pages("table", url_prefix="/games", public=True)
pages.add_app_template_global(board_svg)
pages.add_app_template_global(whole_sheet)
pages.context_processor(lambda: {"RESOURCES": RESOURCES})

LONGEST_FLASH = 600  # it travels in a cookie
_STALE = "The game had moved on, so nothing was done. This is the board as it stands now."


@pages.get("/<game_id>")
def show(game_id: str) -> ResponseReturnValue:
    return _page(game_id, Feedback())


@pages.get("/<game_id>/version")
def version(game_id: str) -> ResponseReturnValue:
    return jsonify(version=admitted(visible_game, game_id).version)


@pages.post("/<game_id>")
def act(game_id: str) -> ResponseReturnValue:
    try:
        answer = send(game_id, member().id, request.form)
    except Stale:
        answer = Feedback(trouble=_STALE, status=409)
    try:
        visible_game(game_id, member().id)
    except NotFound:  # a substitute who declined
        flash(answer.said)
        return redirect("/", 303)
    if "X-Seapost-Live" in request.headers:
        return _page(game_id, answer)  # with 200, as a refusal is no fault to log in a browser's console
    if answer.trouble or answer.warning or len(answer.said) > LONGEST_FLASH:
        return _page(game_id, answer), answer.status
    if answer.said:
        flash(answer.said.replace("`", ""))
    return redirect(url_for("table.show", game_id=game_id), 303)


def _page(game_id: str, answer: Feedback) -> str:
    loaded, player = admitted(open_game, game_id)
    return render_template(
        "web/table/table.html" if loaded.has_started else "web/table/lobby.html",
        table=TablePage(loaded, player),
        summary=summary_of(loaded) if loaded.has_started and loaded.game.is_over else None,
        answer=answer,
        unsent=request.form if answer.trouble and "X-Seapost-Live" not in request.headers else {},
        page_id=random_name(12),
    )

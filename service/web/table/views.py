from flask import jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.base.errors import NotFound
from service.base.templating import set_seats, words
from service.base.tokens import random_name
from service.games.access import open_game, visible_game
from service.games.play.quick_replies import letter_at
from service.pictures.drawing import board_svg
from service.pictures.layout import whole_sheet
from service.web.site.pages import Pages
from service.web.site.visitor import find_or_sign_in, flash_message, member
from service.web.table.page import TablePage
from service.web.table.sending import Feedback, send_form
from service.web.table.summary import summary_of

pages = Pages("table", url_prefix="/games", public=True)
pages.add_app_template_global(board_svg)
pages.add_app_template_global(letter_at)
pages.add_app_template_global(whole_sheet)

LONGEST_FLASH = 600  # it travels in a cookie


@pages.get("/<game_id>")
def show(game_id: str) -> ResponseReturnValue:
    return _page(game_id, Feedback())


@pages.get("/<game_id>/version")
def version(game_id: str) -> ResponseReturnValue:
    return jsonify(version=find_or_sign_in(visible_game, game_id).version)


@pages.post("/<game_id>")
def act(game_id: str) -> ResponseReturnValue:
    feedback = send_form(game_id, member().id)
    try:
        visible_game(game_id, member().id)
    except NotFound:  # a substitute who declined
        if feedback.done is None:
            raise
        flash_message(feedback.done)
        return redirect("/", 303)
    if "X-Seapost-Live" in request.headers:
        return _page(game_id, feedback)  # with 200, as a refusal is no fault to log in a browser's console
    if feedback.needs_the_page or len(words(feedback.done or "")) > LONGEST_FLASH:
        return _page(game_id, feedback), feedback.status
    if feedback.done:
        flash_message(feedback.done)
    return redirect(url_for("table.show", game_id=game_id), 303)


def _page(game_id: str, feedback: Feedback) -> str:
    loaded, player = find_or_sign_in(open_game, game_id)
    table = TablePage(loaded, player)
    set_seats(table.names, table.seat)
    return render_template(
        "web/table/table.html" if loaded.has_started else "web/table/lobby.html",
        table=table,
        summary=summary_of(loaded) if loaded.has_started and loaded.game.is_over else None,
        feedback=feedback,
        unsent=request.form if feedback.problem and "X-Seapost-Live" not in request.headers else {},
        page_id=random_name(12),
    )

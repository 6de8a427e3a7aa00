from contextlib import suppress

from flask import Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.base.errors import NotFound, TooMany
from service.base.form_numbers import index_in
from service.base.templating import set_seats, words
from service.base.tokens import random_name
from service.games.access import open_game, visible_game
from service.games.play.quick_replies import letter_at
from service.games.waiters import Count, hold_request_of
from service.pictures.drawing import board_svg, labels_svg, map_svg
from service.pictures.layout import whole_sheet
from service.pictures.resource_icons import resource_svg
from service.pictures.scene import Scene
from service.web.site.pages import Pages
from service.web.site.visitor import find_or_sign_in, flash_message, member, visitor_id
from service.web.table.page import TablePage
from service.web.table.sending import NO_VERSION, Feedback, send_form
from service.web.table.summary import summary_of

pages = Pages("table", url_prefix="/games", public=True)
pages.add_app_template_global(board_svg)
pages.add_app_template_global(labels_svg)
pages.add_app_template_global(letter_at)
pages.add_app_template_global(resource_svg)
pages.add_app_template_global(whole_sheet)

HOLD_SECONDS = 25  # under what proxies commonly allow
LONGEST_FLASH = 600  # it travels in a cookie


@pages.get("/<game_id>")
def show(game_id: str) -> ResponseReturnValue:
    return _page(game_id, Feedback())


@pages.get("/<game_id>/version")
def version(game_id: str) -> ResponseReturnValue:
    """With `after`, the request is held until the game has a later version."""
    current, user_id = find_or_sign_in(visible_game, game_id).version, visitor_id()
    if current == index_in("after", NO_VERSION):
        with suppress(TooMany):  # the page then polls
            hold_request_of(user_id, Count.VERSION_OF_GAME, game_id, above=current, seconds=HOLD_SECONDS)
        current = visible_game(game_id, user_id).version
    return jsonify(version=current)


@pages.get("/<game_id>/map.svg")
def small_board(game_id: str) -> Response:
    """Its links carry the game's version, so a browser may keep it."""
    loaded, _ = find_or_sign_in(open_game, game_id)
    loaded.expect_started()
    picture = map_svg(Scene(loaded.view(None)))
    return Response(picture, mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=86400"})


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

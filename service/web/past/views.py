from flask import jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.base.form_numbers import index_in
from service.base.templating import set_seats, wording
from service.games.access import open_game
from service.games.history.log import events_after
from service.games.history.log_lines import log_lines
from service.games.history.records import record_for
from service.games.history.steps import step_of
from service.games.lobby.rematch import ask_for_rematch
from service.games.models import Channel
from service.pictures.scene import Scene
from service.web.site.pages import Pages
from service.web.site.visitor import find_or_sign_in, flash_message, member

pages = Pages("past", url_prefix="/games/<game_id>", public=True)

LOG_PAGE = 500


@pages.get("/moves")
def step(game_id: str) -> ResponseReturnValue:
    loaded, player = find_or_sign_in(open_game, game_id)
    seat = player.seat if player else None
    shown = step_of(loaded, seat, request.args.get("move", type=int))
    held_seat_then = seat is not None and shown.names[seat] == loaded.names[seat]
    set_seats(shown.names, seat if held_seat_then else None)
    scene = Scene(shown.view, shown.names, shown.events, wording=wording())
    return render_template("web/past/step.html", game=loaded.game, step=shown, scene=scene, is_yours=held_seat_then)


@pages.get("/log")
def log(game_id: str) -> ResponseReturnValue:
    loaded, player = find_or_sign_in(open_game, game_id)
    set_seats(loaded.names, player.seat if player else None)
    page = events_after(loaded, player, index_in("after"), LOG_PAGE)
    lines = log_lines(page.items, player)
    return render_template("web/past/log.html", game=loaded.game, lines=lines, later=page.next)


@pages.get("/record")
def record(game_id: str) -> ResponseReturnValue:
    response = jsonify(record_for(game_id, member().id).to_json())
    response.headers["Content-Disposition"] = f'attachment; filename="seapost-{game_id}.json"'
    return response


@pages.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    rematched = ask_for_rematch(game_id, member().id, Channel.WEB)
    flash_message(rematched.note)
    return redirect(url_for("table.show", game_id=rematched.game_id), 303)

from flask import flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.base.database import db, transactional
from service.base.errors import Forbidden, NotFound
from service.games.history.log import events_after, record_of
from service.games.history.steps import step_of, watch
from service.games.lobby.rematch import Rematch, ask_for_rematch
from service.pictures.scene import Scene
from service.web.site.pages import Pages
from service.web.site.visitor import member
from service.web.table.scoreboard import Scoreboard
from service.web.table.spectators import admitted, may_read

pages = Pages("review", url_prefix="/games/<game_id>", public=True)

LOG_PAGE = 500


@pages.get("/moves")
def step(game_id: str) -> ResponseReturnValue:
    loaded, player = admitted(watch, game_id)
    seat = player.seat if player else None
    shown = step_of(loaded, seat, request.args.get("move", type=int))
    return render_template(
        "web/review/step.html",
        game=loaded.game,
        step=shown,
        lines=[event.text(loaded.names, seat) for event in shown.events],
        scene=Scene(shown.view, loaded.names, shown.events),
        scoreboard=Scoreboard(shown.view, loaded.names),
    )


@pages.get("/log")
def log(game_id: str) -> ResponseReturnValue:
    loaded, player = admitted(watch, game_id)
    after = min(max(request.args.get("after", 0, type=int), 0), loaded.game.last_seq)
    page = events_after(loaded, player.seat if player else None, after, LOG_PAGE, as_you=True)
    lines = [logged for logged in page.items if may_read(player, logged)]
    return render_template("web/review/log.html", game=loaded.game, lines=lines, later=page.next)


@pages.get("/record")
def record(game_id: str) -> ResponseReturnValue:
    loaded, player = admitted(watch, game_id)
    if player is None:
        member()
        raise Forbidden("no_seat", "The record shows every hand at every move, so it is for the players alone.")
    response = jsonify(record_of(loaded).to_json())
    response.headers["Content-Disposition"] = f'attachment; filename="seapost-{loaded.game.id}.json"'
    return response


@pages.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    user_id = member().id
    if watch(game_id, user_id)[1] is None:
        raise NotFound("no_seat", "You are watching this game, and have no seat in it.")
    flash(transactional(ask_for_rematch)(game_id, user_id))
    return redirect(url_for("table.show", game_id=db.session.get_one(Rematch, game_id).next_game_id), 303)

from flask import flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.base.database import db, transactional
from service.base.errors import Forbidden, NotFound
from service.games.history import events_after, record_of
from service.games.looking_back import step_of, watch
from service.games.rematch import Rematch, ask_for_rematch
from service.pictures.scene import Scene
from service.web.site.pages import Pages
from service.web.site.visitor import member
from service.web.table.onlooker import admitted, may_read
from service.web.table.standings import Standings

pages = Pages("review", url_prefix="/games/<game_id>", public=True)

LOG_PAGE = 500


@pages.get("/moves")
def step(game_id: str) -> ResponseReturnValue:
    match, player = admitted(watch, game_id)
    seat = player.seat if player else None
    shown = step_of(match, seat, request.args.get("move", type=int))
    return render_template(
        "web/review/step.html",
        game=match.game,
        step=shown,
        lines=[event.text(match.names, seat) for event in shown.events],
        scene=Scene(shown.view, match.names, shown.events),
        standings=Standings(shown.view, match.names),
    )


@pages.get("/log")
def log(game_id: str) -> ResponseReturnValue:
    match, player = admitted(watch, game_id)
    after = min(max(request.args.get("after", 0, type=int), 0), match.game.last_seq)
    page = events_after(match, player.seat if player else None, after, LOG_PAGE, as_you=True)
    lines = [told for told in page.items if may_read(player, told)]
    return render_template("web/review/log.html", game=match.game, lines=lines, later=page.next)


@pages.get("/record")
def record(game_id: str) -> ResponseReturnValue:
    match, player = admitted(watch, game_id)
    if player is None:
        member()
        raise Forbidden("no_seat", "The record shows every hand at every move, so it is for the players alone.")
    response = jsonify(record_of(match).to_json())
    response.headers["Content-Disposition"] = f'attachment; filename="seapost-{match.game.id}.json"'
    return response


@pages.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    user_id = member().id
    if watch(game_id, user_id)[1] is None:
        raise NotFound("no_seat", "You are watching this game, and have no seat in it.")
    flash(transactional(ask_for_rematch)(game_id, user_id))
    return redirect(url_for("table.show", game_id=db.session.get_one(Rematch, game_id).next_game_id), 303)

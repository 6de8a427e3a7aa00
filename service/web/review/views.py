from flask import flash, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from service.games.access import open_game
from service.games.history.log import events_after
from service.games.history.records import record_for
from service.games.history.steps import step_of
from service.games.lobby.rematch import ask_for_rematch
from service.games.models import Channel
from service.pictures.scene import Scene
from service.web.site.pages import Pages
from service.web.site.visitor import member, words
from service.web.table.scoreboard import Scoreboard
from service.web.table.spectators import admitted

pages = Pages("review", url_prefix="/games/<game_id>", public=True)

LOG_PAGE = 500


@pages.get("/moves")
def step(game_id: str) -> ResponseReturnValue:
    loaded, player = admitted(open_game, game_id)
    seat = player.seat if player else None
    shown = step_of(loaded, seat, request.args.get("move", type=int))
    return render_template(
        "web/review/step.html",
        game=loaded.game,
        step=shown,
        lines=[event.text(shown.names, seat) for event in shown.events],
        scene=Scene(shown.view, loaded.names, shown.events),
        scoreboard=Scoreboard(shown.view, loaded.names),
    )


@pages.get("/log")
def log(game_id: str) -> ResponseReturnValue:
    loaded, player = admitted(open_game, game_id)
    after = min(max(request.args.get("after", 0, type=int), 0), loaded.game.last_seq)
    page = events_after(loaded, player, after, LOG_PAGE)
    lines = [logged for logged in page.items if player or not logged.is_talk]
    return render_template("web/review/log.html", game=loaded.game, lines=lines, later=page.next)


@pages.get("/record")
def record(game_id: str) -> ResponseReturnValue:
    response = jsonify(record_for(game_id, member().id).to_json())
    response.headers["Content-Disposition"] = f'attachment; filename="seapost-{game_id}.json"'
    return response


@pages.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    rematched = ask_for_rematch(game_id, member().id, Channel.WEB)
    flash(words(rematched.note))
    return redirect(url_for("table.show", game_id=rematched.game_id), 303)

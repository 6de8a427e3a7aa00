import random

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

import rules
from rules.scenarios.option_menu import options_for
from rules.scenarios.reader import stored_scenario
from rules.state.message import Message
from service.base.errors import Conflict, Forbidden, Invalid, TooMany
from service.base.form_numbers import index_in
from service.games.listing import Urgency, seats_by_urgency
from service.games.loading import LoadedGame
from service.games.lobby.creation import create_game
from service.games.lobby.open_tables import join_game, open_tables
from service.games.models import Channel, Player
from service.games.play.submit import Submission, submit
from service.scenarios.catalogue import find_scenario, list_scenarios, source_of
from service.web.home import game_form
from service.web.site.forms import once
from service.web.site.pages import Pages
from service.web.site.visitor import flash_message, member, visitor

public_pages = Pages("home", public=True)
pages = Pages("new_game")


@public_pages.get("/")
def home() -> ResponseReturnValue:
    user = visitor()
    if user is None:
        shipped = list_scenarios(None, only="shipped").items
        featured = random.choice([listed for listed in shipped if listed.twists])
        return render_template("web/home/landing.html", shipped=shipped, featured=featured)
    seats = seats_by_urgency(user.id, index_in("skip"))
    return render_template(
        "web/home/games.html",
        seats=seats,
        groups={urgency.name: [seat for seat, each in seats.items if each == urgency] for urgency in Urgency},
        view_of=_view_of,
        tables=open_tables(user.id, index_in("tables")),
        scenario_of=lambda game: stored_scenario(game.scenario_source, game.options),
    )


def _view_of(player: Player) -> rules.View | None:
    loaded = LoadedGame(player.game)
    return loaded.view(player) if loaded.has_started else None


@pages.post("/tables/<game_id>/join")
def join(game_id: str) -> ResponseReturnValue:
    try:
        refusal = join_game(game_id, member().id, Submission("join", Channel.WEB)).result.refusal
    except Conflict as failure:
        refusal = failure
    if refusal:
        flash_message(refusal.sentence, "bad")
    return redirect("/" if refusal else f"/games/{game_id}", 303)


@pages.post("/invitations/<game_id>/<any(join, no):answer>")
def answer_invitation(game_id: str, answer: str) -> ResponseReturnValue:
    refusal = submit(game_id, member().id, Submission(answer, Channel.WEB)).result.refusal
    if refusal:
        flash_message(refusal.sentence, "bad")
    elif answer == "join":
        return redirect(f"/games/{game_id}", 303)
    else:
        flash_message(Message("You have declined the invitation."))
    return redirect("/", 303)


@pages.route("/games/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    user_id, slug = member().id, request.values.get("scenario")
    if not slug:
        page = list_scenarios(user_id, index_in("after"), size=60)
        more = page.next and url_for(".new", after=page.next)
        return render_template("web/home/choose.html", scenarios=page.items, more=more)
    listed = find_scenario(slug, user_id)
    scenario = rules.read_scenario(source_of(slug, user_id))
    options = options_for(scenario)
    values = {"listed": listed, "options": options, "menus": game_form.MENUS}
    if request.method != "POST":
        return render_template("web/home/new.html", **values, typed=game_form.defaults(options))
    try:
        wanted = game_form.wanted_game(slug, scenario, options)
        return redirect(once(lambda: f"/games/{create_game(user_id, wanted).game.id}"), 303)
    except (Invalid, Conflict, Forbidden, TooMany) as failure:
        page_again = render_template("web/home/new.html", **values, typed=request.form, problem=failure.sentence)
        return page_again, failure.status

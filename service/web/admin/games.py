"""Finding a game, looking at it, and acting on it."""

from collections.abc import Callable
from functools import partial

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules.state.refusal import counted
from service.base.errors import Conflict, NotFound
from service.base.responses import svg_answer
from service.games.history.rewind import RewindPlan
from service.moderation import clocks, inspection, results, rewind, seats, verdicts
from service.moderation.lists import game_details
from service.moderation.lists.arranged import list_suspicions
from service.moderation.lists.games import STATES, list_games
from service.moderation.own_games import own_game
from service.pictures.drawing import board_svg
from service.web.admin.action_form import BOTH, act, ask, seconds_asked
from service.web.admin.blueprint import asked, me, narrowed, number_asked, options, pages
from service.web.admin.buttons import button, game_acts

MESSAGES_SHOWN = 10
HOSTS_SEAT_ACTS = ("resend", "add-time", "substitute")


@pages.get("/games")
def games() -> str:
    return render_template(
        "web/admin/games.html",
        page=list_games(me(), **asked("search", "state", "user_id")),
        states=options(STATES),
        narrowed=narrowed("person"),
        buttons=[button("add-time-everywhere", "add_time_everywhere")],
    )


@pages.get("/arranged")
def arranged() -> str:
    return render_template("web/admin/arranged.html", page=list_suspicions(me(), **asked()))


@pages.get("/games/<game_id>")
def game(game_id: str) -> str:
    table = game_details.table_of(me(), game_id)
    return render_template(
        "web/admin/game.html",
        table=table,
        log=None if table.is_own else game_details.log_of(me(), game_id, number_asked("log")),
        talk=None if table.is_own else game_details.talk_of(me(), game_id, number_asked("talk"), MESSAGES_SHOWN),
    )


@pages.get("/games/<game_id>/board.svg")
def board(game_id: str) -> Response:
    return svg_answer(board_svg(game_details.board_of(me(), game_id)))


@pages.route("/games/<game_id>/<any(pause, resume, resend, end, cancel, void, hands):name>", methods=BOTH)
def game_act(game_id: str, name: str) -> ResponseReturnValue:
    table = game_details.table_of(me(), game_id)
    if table.is_own and not game_acts(table).get(name):
        raise own_game()

    def show_hands(reason: str) -> str:
        position = inspection.look_at_hands(me(), game_id, reason)
        return render_template("web/admin/hands.html", table=table, position=position)

    if name == "hands":
        return ask(name, table.title, _home(game_id), show_hands)
    use_cases: dict[str, Callable[[int, str, str], object]] = {
        "pause": clocks.pause_game,
        "resume": clocks.resume_game,
        "resend": lambda moderator_id, game_id, reason: clocks.resend_prompt(moderator_id, game_id, None, reason),
        "end": rewind.end_game,
        "cancel": rewind.cancel_game,
        "void": results.void_result,
    }
    return act(name, table.title, _home(game_id), partial(use_cases[name], me(), game_id))


@pages.route(
    "/games/<game_id>/seats/<seat>/"
    "<any(resend, 'add-time', forgive, 'give-back', 'turn-back', 'time-out', bot, substitute):name>",
    methods=BOTH,
)
def seat_act(game_id: str, seat: str, name: str) -> ResponseReturnValue:
    table, where = game_details.table_of(me(), game_id), (me(), game_id, seat)
    holder = next((each for each in table.seats if each.seat == seat), None)
    if holder is None:
        raise NotFound("no_such_seat", "No such seat is in this game.")
    if table.is_own and name not in HOSTS_SEAT_ACTS:
        raise own_game()
    use_cases: dict[str, Callable[[str], object]] = {
        "resend": partial(clocks.resend_prompt, *where),
        "add-time": lambda reason: clocks.add_time(*where, seconds_asked(), reason),
        "forgive": partial(clocks.forgive_timeout, *where),
        "give-back": partial(seats.give_seat_back, *where),
        "turn-back": lambda reason: _expect_as_confirmed(rewind.give_turn_back(*where, reason)),
        "time-out": partial(clocks.force_timeout, *where),
        "bot": partial(seats.hand_seat_to_bot, *where),
        "substitute": lambda reason: seats.invite_substitute(*where, request.form.get("address", ""), reason),
    }
    plan = rewind.preview_turn_back(*where) if name == "turn-back" else None
    return act(name, f"{holder.name} ({seat}) in {table.title}", _home(game_id), use_cases[name], plan=plan)


@pages.route("/games/<game_id>/talk/<int(max=2000000000):seq>/<any(hide, restore):name>", methods=BOTH)
def talk_act(game_id: str, seq: int, name: str) -> ResponseReturnValue:
    found = [talk for talk in game_details.talk_of(me(), game_id, seq + 1, size=1).items if talk.seq == seq]
    if not found:
        raise NotFound("no_such_message", "No message of this game has that number.")
    use_case = verdicts.hide_message if name == "hide" else verdicts.restore_message
    about = f"A message of {found[0].speaker.name}"
    return act(name, about, _home(game_id), partial(use_case, me(), game_id, seq), quote=found[0].words)


@pages.get("/games/<game_id>/rewind")
def rewind_points(game_id: str) -> str:
    page = game_details.rewind_points(me(), game_id, number_asked("cursor"))
    return render_template("web/admin/rewind.html", table=game_details.table_of(me(), game_id), page=page)


@pages.route("/games/<game_id>/rewind/<int:seq>", endpoint="rewind", methods=BOTH)
def rewind_to(game_id: str, seq: int) -> ResponseReturnValue:
    return act(
        "rewind",
        game_details.table_of(me(), game_id).title,
        _home(game_id),
        lambda reason: _expect_as_confirmed(rewind.rewind_game(me(), game_id, seq, reason)),
        plan=rewind.preview_rewind(me(), game_id, seq),
    )


@pages.route("/games/all/add-time", methods=BOTH)
def add_time_everywhere() -> ResponseReturnValue:
    def add(reason: str) -> ResponseReturnValue:
        progress = clocks.add_time_everywhere(me(), seconds_asked(), reason, request.args.get("after", ""))
        done = f"The time is added to {counted(progress.games, 'game')}."
        if progress.next is None:
            flash(done)
            return redirect(url_for("admin.games"), 303)
        flash(f"{done} More are left: send the form again to go on with those.", "warn")
        again = url_for(
            "admin.add_time_everywhere", after=progress.next, seconds=request.form["seconds"], reason=reason
        )
        return redirect(again, 303)

    return ask("add-time-everywhere", "All games in play", url_for("admin.games"), add)


def _home(game_id: str) -> str:
    return url_for("admin.game", game_id=game_id)


def _expect_as_confirmed(plan: RewindPlan) -> None:
    """Inside the act's transaction, so a rewind of more than the moderator saw is rolled back."""
    if request.form.get("plan") != f"{plan.seq}-{len(plan.taken_back)}-{len(plan.reveals)}":
        raise Conflict("game_moved_on", "The game has moved on, so nothing was done. Look at what would go now.")

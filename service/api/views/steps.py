# mypy: allow-untyped-decorators
"""A game's past, its figures, and whether its chance was fair."""

from flask import Response, jsonify

import rules
from service.api.access import open_to_read
from service.api.blueprint import Blueprint
from service.api.game_json import show_loose_event
from service.api.schemas.history import FairnessSchema, StatisticsSchema, StepSchema
from service.games.history import steps
from service.games.history.log import mainline

routes = Blueprint("looking_back", "Step through a game, and check that it was fair.")


@routes.get("/games/<game_id>/moves/<int:number>")
@routes.response(200, StepSchema)
def get_move(game_id: str, number: int) -> Response:
    """Get the game as you saw it after an earlier move

    Move 0 is the start. Moves that were undone are not counted.
    """
    loaded, player = open_to_read(game_id)
    step = steps.step_of(loaded, player.seat if player else None, number)
    return jsonify(
        number=step.number,
        last=step.last,
        at=step.at.isoformat(),
        turn_starts=step.turn_starts,
        events=[show_loose_event(event, step.names) for event in step.events],
        position=rules.position(step.view),
    )


@routes.get("/games/<game_id>/statistics")
@routes.response(200, StatisticsSchema)
def get_statistics(game_id: str) -> dict[str, object]:
    """Get the points over time and the spread of the dice"""
    loaded, _ = open_to_read(game_id)
    loaded.expect_started()
    entries = mainline(loaded)
    return {"points": steps.points_over_time(loaded, entries), "dice": steps.dice_spread(entries)}


@routes.get("/games/<game_id>/fairness")
@routes.response(200, FairnessSchema)
def check_fairness(game_id: str) -> Response:
    """Check the chance of a game that is over against its commitment

    To trust no one, run `seapost verify` on its record yourself.
    """
    loaded, _ = open_to_read(game_id)
    problems = steps.figures_of(loaded).problems
    return jsonify(is_fair=not problems, problems=problems)

# mypy: allow-untyped-decorators
"""A game's past, its figures, and whether its chance was fair."""

from flask import Response, jsonify

import rules
from service.api.access import open_to_read
from service.api.blueprint import Blueprint
from service.api.schemas.looking_back import FairnessSchema, StatisticsSchema, StepSchema
from service.api.showing import show_loose_event
from service.api.views.pictures import expect_started
from service.games import looking_back

routes = Blueprint("looking_back", "Step through a game, and check that it was fair.")

_STATISTICS = StatisticsSchema()


@routes.get("/games/<game_id>/moves/<int:number>")
@routes.response(200, StepSchema)
def get_move(game_id: str, number: int) -> Response:
    """Get the game as you saw it after an earlier move

    Move 0 is the start. Moves that were undone are not counted.
    """
    match, player = open_to_read(game_id)
    step = looking_back.step_of(match, player.seat if player else None, number)
    return jsonify(
        number=step.number,
        last=step.last,
        at=step.at.isoformat(),
        turn_starts=step.turn_starts,
        events=[show_loose_event(event, match) for event in step.events],
        position=rules.position(step.view),
    )


@routes.get("/games/<game_id>/statistics")
@routes.response(200, StatisticsSchema)
def get_statistics(game_id: str) -> Response:
    """Get the points over time and the spread of the dice"""
    match, _ = open_to_read(game_id)
    expect_started(match)
    figures = {"points": looking_back.points_over_time(match), "dice": looking_back.dice_spread(match)}
    return jsonify(_STATISTICS.dump(figures))


@routes.get("/games/<game_id>/fairness")
@routes.response(200, FairnessSchema)
def check_fairness(game_id: str) -> Response:
    """Check the chance of a game that is over against its commitment

    To trust no one, run `seapost verify` on its record yourself.
    """
    match, _ = open_to_read(game_id)
    problems = looking_back.fairness_problems(match)
    return jsonify(is_fair=not problems, problems=problems)

"""The settlements, roads and ships of set-up."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions.building import SHIP, Settle
from rules.actions.setup import PLACE_SETTLEMENT
from rules.board.board import Board
from rules.board.places import Corner
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.paths import path_onto, shortest_paths
from rules.bots.strong.phrases import site_words
from rules.bots.strong.sites import settlement_worth
from rules.frame.forms import Action
from rules.frame.twist import Goal
from rules.state.message import Message

DISCOUNT_PER_PIECE = 0.6  # what is left of a site's worth for each piece on the way
CHANCE_THAT_A_TOP_SITE_STAYS_FREE = 0.3
SITES_TO_PAIR = 10
SITES_OF_A_SETTLEMENT = 4  # its own, and those that are then too close


def first_sites(analysis: Analysis) -> Iterator[Choice]:
    """Every legal settlement, best first. Each is worded only when it is asked for, as a large map has thousands."""
    for corner in ranked_sites(analysis):
        yield Choice(Settle.form(corner), Message("for {site}", site=site_words(analysis.view.board, corner)), corner)


def ranked_sites(analysis: Analysis) -> list[Corner]:
    worths = {action.args[0]: settlement_worth(analysis, action.args[0]) for action in analysis.legal("settle")}
    alone = sorted(worths, key=lambda corner: -worths[corner])
    paired = sorted(alone[:SITES_TO_PAIR], key=lambda corner: -worths[corner] - _partner_worth(analysis, corner, alone))
    return paired + alone[SITES_TO_PAIR:]


def _partner_worth(analysis: Analysis, corner: Corner, ranked: list[Corner]) -> float:
    """What the seat's next placement would add to this one, once the rivals in between have taken the best sites."""
    view, me = analysis.view, analysis.me
    placers = [task.seat for task in view.course[1:] if task.kind == PLACE_SETTLEMENT]
    if me not in placers:
        return 0.0
    left = _apart_from(view.board, corner, ranked[: SITES_TO_PAIR + SITES_OF_A_SETTLEMENT * len(placers)])
    for _ in range(placers.index(me)):
        left = _apart_from(view.board, left[0], left) if left else []
    settled = replace(view, settlements={**view.settlements, me: view.settlements[me] | {corner}})
    then = Analysis(settled, analysis.seed)
    return max((settlement_worth(then, partner) for partner in left[:SITES_TO_PAIR]), default=0.0)


def _apart_from(board: Board, taken: Corner, corners: list[Corner]) -> list[Corner]:
    return [corner for corner in corners if corner != taken and corner not in board.grid.next_corners[taken]]


def first_pieces(analysis: Analysis) -> list[Choice]:
    """Every legal road and ship, best first."""
    sites = _likely_sites(analysis)
    rated = [_rated(analysis, action, sites) for action in analysis.view.legal]
    return [choice for _, choice in sorted(rated, key=lambda each: -each[0])]


def _likely_sites(analysis: Analysis) -> dict[Corner, float]:
    """The worth of each free site, less for those that the placements still to come will take or crowd."""
    view, grid = analysis.view, analysis.view.board.grid
    worths = {corner: settlement_worth(analysis, corner) for corner in grid.in_order(analysis.free_sites)}
    open_now = grid.corners_around(view.scenario.setup_hexes(view.board))
    wanted = sorted((corner for corner in worths if corner in open_now), key=lambda corner: -worths[corner])
    for _ in range(sum(task.kind == PLACE_SETTLEMENT for task in view.course)):
        gone = {wanted[0], *grid.next_corners[wanted[0]]}.intersection(wanted) if wanted else set()
        wanted = [corner for corner in wanted if corner not in gone]
        for corner in gone:
            worths[corner] *= CHANCE_THAT_A_TOP_SITE_STAYS_FREE
    for corner in worths.keys() - open_now:
        worths[corner] += 1  # no rival can start there, and twists tend to reward the voyage
    return worths


def _rated(analysis: Analysis, action: Action, sites: dict[Corner, float]) -> tuple[float, Choice]:
    view, grid, edge = analysis.view, analysis.view.board.grid, action.args[0]
    reach = analysis.reaches[action.type]
    buildings = view.all_buildings()
    tip = frozenset(grid.ends[edge]) - buildings
    paths = shortest_paths(grid, action.type, tip, frozenset(reach.free_edges), buildings)
    leads: list[tuple[float, Corner | Goal]] = [
        (worth * DISCOUNT_PER_PIECE ** len(paths[corner].edges), corner)
        for corner, worth in sites.items()
        if corner in paths
    ]
    for goal in analysis.goals:
        earns = goal.kind == "lay" or (goal.kind == "ship" and action.type == SHIP)
        if earns and goal.place and (path := path_onto(grid, reach._replace(paths=paths), goal.place)):
            leads.append((2 * goal.worth * DISCOUNT_PER_PIECE ** (0 if goal.place == edge else len(path.edges)), goal))
    leads.sort(key=lambda lead: -lead[0])
    why = _purpose(view.board, action, leads[0][1] if leads else None)
    return sum(worth / 4**rank for rank, (worth, _) in enumerate(leads[:3])), Choice(action, why, edge)


def _purpose(board: Board, piece: Action, target: Corner | Goal | None) -> Message:
    if isinstance(target, Goal):
        return target.why
    if target:
        return Message("to head for {site}", site=site_words(board, target))
    if piece.type == SHIP:
        return Message("for a ship, though it leads to no free site")
    return Message("for a road, though it leads to no free site")

"""Which ships can be spared, and so moved to where they are needed."""

from collections.abc import Set
from copy import copy

from rules.actions.building import ROAD
from rules.actions.scoring import route_length
from rules.board.places import Corner, Edge
from rules.board.shipping import loose_ships
from rules.bots.strong.analysis import Analysis, goals_of
from rules.bots.strong.paths import Path
from rules.frame.forms import Action
from rules.frame.twist import twists_of
from rules.state.scenario import LONGEST_ROUTE


def has_pieces_for(analysis: Analysis, path: Path) -> bool:
    """A way that cannot be finished is never begun. Ships on dead ends count, as one can be fetched in each turn."""
    if path.piece == ROAD:
        return len(path.edges) <= analysis.supply.roads
    missing = len(path.edges) - analysis.supply.ships
    return missing <= 0 or missing <= _ships_on_dead_ends(analysis, path.start)


def wastes_ships(analysis: Analysis, path: Path) -> bool:
    """While a twist has work for ships, none is spent along a coast, where it may be stuck for good."""
    hugs_the_coast = bool(path.edges) and analysis.view.board.coasts.issuperset(path.edges)
    return path.piece != ROAD and analysis.must_sail and hugs_the_coast and analysis.supply.roads >= len(path.edges)


def _ships_on_dead_ends(analysis: Analysis, start: Corner) -> int:
    view, me = analysis.view, analysis.me
    anchors = view.buildings(me).union([start], *(twist.anchors(view, me) for twist in twists_of(view.scenario)))
    left = view.ships[me]
    while loose := loose_ships(view.board.grid, left, anchors):
        left -= {min(loose)}
    return len(view.ships[me]) - len(left)


def spare_ship_to(analysis: Analysis, edge: Edge, needed: Set[Corner]) -> Action | None:
    """A move that brings a ship to the edge and loses nothing. The seat must keep reaching the `needed` corners."""
    moves = (move for move in analysis.legal("move") if move.args[1] == edge)
    return next((move for move in moves if _is_spare(analysis, move.args[0], edge, needed)), None)


def _is_spare(analysis: Analysis, ship: Edge, to: Edge, needed: Set[Corner]) -> bool:
    view, me, grid = analysis.view, analysis.me, analysis.view.board.grid
    moved = copy(view)
    moved.ships = {**view.ships, me: view.ships[me] - {ship} | {to}}
    given_up = set(grid.ends[ship]) - grid.ends_of(moved.ships[me]) - view.buildings(me)
    if not given_up.isdisjoint(needed):
        return False
    if view.trophies[LONGEST_ROUTE] == me and route_length(moved, me) < view.routes[me]:
        return False
    # If a twist would ask for the ship back, it was doing some good where it lay.
    wanted = any(goal.place == ship and goal.worth > 0 for goal in goals_of(moved, me))
    return not wanted and view.open_points(me) <= moved.open_points(me)

"""What a building on a corner is worth. All worth in this package is in points."""

from rules.actions.building import SHIP
from rules.board.board import ANY_HARBOUR, GOLD, pips
from rules.board.places import Corner, Edge
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.income import pips_at
from rules.state.cards import RESOURCES

DEMAND = {"wood": 1.05, "brick": 0.9, "wool": 0.95, "grain": 1.1, "ore": 1.05, GOLD: 1.5}
POINTS_FOR_A_PIP = 0.35  # at the start; income is worth less as the end comes near
PIPS_FOR_A_NEW_RESOURCE = 2.5
PIPS_FOR_WOOD_WITH_BRICK = 0.5  # more for each pip of one that the other matches, as they buy roads only together
PIPS_OF_AN_UNEXPLORED_HEX = 2.5
ENOUGH_FOR_ROADS = 6  # pips of each
POINTS_FOR_A_NEEDED_PORT = 1.0
PIPS_FOR_A_FIRST_PORT = 2.0
PIPS_FOR_A_CROSSING = 0.8  # shared by the ships that it takes


def settlement_worth(analysis: Analysis, corner: Corner) -> float:
    board = analysis.view.board
    worth = 1 + in_points(
        analysis, _yield(analysis, corner) + _wood_with_brick(analysis, corner) + _harbour(analysis, corner)
    )
    if SHIP in analysis.reaches and not board.ship_edges.isdisjoint(board.grid.edges_at[corner]):
        worth += _coast_worth(analysis, corner)
    for goal in analysis.settle_goals.get(corner, ()):
        worth += goal.worth
    return worth


def discovery_worth(analysis: Analysis, edge: Edge) -> float:
    """What a piece adds by opening land to settle, beyond what the twist gives for it."""
    opens_land = not analysis.unexplored.isdisjoint(analysis.view.board.grid.hexes_at_ends(edge))
    return in_points(analysis, PIPS_OF_AN_UNEXPLORED_HEX) if opens_land else 0.0


def city_worth(analysis: Analysis, corner: Corner) -> float:
    return 1 + in_points(analysis, _yield(analysis, corner))


def in_points(analysis: Analysis, income: float) -> float:
    return income * POINTS_FOR_A_PIP * (1.05 - analysis.lateness)


def _yield(analysis: Analysis, corner: Corner) -> float:
    """Its pips, of which those count most that the seat has least."""
    board, earnings = analysis.view.board, analysis.income.earnings
    worth = 0.0
    new = set()
    for hex_ in board.grid.hexes_at[corner]:
        terrain = board.terrain[hex_]
        if terrain in DEMAND and hex_ in board.numbers:
            glut = 0 if terrain == GOLD else min(earnings[terrain], 12) / 40
            worth += pips(board.numbers[hex_]) * DEMAND[terrain] * (1.1 - glut)
            if not earnings[terrain]:
                new.add(terrain)
        elif hex_ in analysis.unexplored:
            worth += PIPS_OF_AN_UNEXPLORED_HEX
    return worth + PIPS_FOR_A_NEW_RESOURCE * len(new)


def _wood_with_brick(analysis: Analysis, corner: Corner) -> float:
    earned, own = analysis.income.earnings, pips_at(analysis.view.board, [corner])
    matched = min(earned["wood"] + own["wood"], earned["brick"] + own["brick"], ENOUGH_FOR_ROADS)
    return PIPS_FOR_WOOD_WITH_BRICK * max(0, matched - min(earned["wood"], earned["brick"]))


def _harbour(analysis: Analysis, corner: Corner) -> float:
    """The pips that better rates would save, if about half of all cards go to the bank."""
    board, income = analysis.view.board, analysis.income
    trades = board.harbours_at.get(corner)
    if not trades:
        return 0.0
    own = pips_at(board, [corner])
    saved = 0.0
    for resource, rate in zip(RESOURCES, income.rates, strict=True):
        better = 2 if resource in trades else min(rate, 3) if ANY_HARBOUR in trades else rate
        saved += (income.earnings[resource] + own[resource]) * (1 - better / rate) / 2
    return saved


def _coast_worth(analysis: Analysis, corner: Corner) -> float:
    """What a corner on a coast is worth as a place to sail from."""
    voyages = sum(PIPS_FOR_A_CROSSING / ships for ships in analysis.ships_abroad.get(corner, ()))
    if analysis.has_port:
        return in_points(analysis, voyages)
    return in_points(analysis, voyages + PIPS_FOR_A_FIRST_PORT) + POINTS_FOR_A_NEEDED_PORT * analysis.must_sail

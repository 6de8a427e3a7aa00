"""What a seat's pieces earn and where they lead: the slow part of an evaluation, which cards do not change."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from rules.actions.building import ROAD, SHIP, edge_limits, site_limits
from rules.board.board import DESERT, GOLD, Board, pips
from rules.board.places import Corner
from rules.bots.strong.analysis import goals_of
from rules.bots.strong.income import Income
from rules.bots.strong.sites import PIPS_OF_AN_UNEXPLORED_HEX
from rules.frame.limits import passing
from rules.frame.twist import Goal
from rules.state.seats import Seat
from rules.state.table import Table

FARTHEST_SITE = 4  # in pieces
KEPT_SITES = 3
LEFT_AFTER_A_PIECE = 0.65  # of a site's worth
LEFT_WITH_A_RIVAL_THERE = 0.6
PIPS_FOR_A_POINT = 4.0
PIPS_FOR_A_HARBOUR = 1.5
WORTH_OF_GOLD = 1.4


class Site(NamedTuple):
    promise: float  # its worth in pips, less for each piece on the way and for a rival
    corner: Corner
    piece: str
    pieces: int  # still to be laid
    pips: float
    bonus: float  # the points that twists add


class Estate(NamedTuple):
    income: Income
    sites: list[Site]  # the most promising that do not crowd each other, best first
    may_settle: bool  # a settlement is in the supply
    city_pips: float  # what the best city would add
    goals: list[Goal]  # those that are not about a site


class CornerPips(dict[Corner, float]):
    """Each corner's pips, worked out when first asked for."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def __missing__(self, corner: Corner) -> float:
        board, total = self.board, 0.0
        for hex_ in board.grid.hexes_at[corner]:
            if hex_ in board.numbers:
                total += pips(board.numbers[hex_]) * (WORTH_OF_GOLD if board.terrain[hex_] == GOLD else 1)
            elif hex_ not in board.sea and board.terrain[hex_] != DESERT:
                total += PIPS_OF_AN_UNEXPLORED_HEX
        self[corner] = total
        return total


def estate_of(table: Table, seat: Seat, corner_pips: CornerPips) -> Estate:
    goals = goals_of(table, seat)
    can_upgrade = table.settlements[seat] if table.supply(seat).cities > 0 else ()
    return Estate(
        Income.of(table, seat),
        _best_apart(table, sorted(_sites(table, seat, goals, corner_pips), reverse=True)),
        table.supply(seat).settlements > 0,
        max(map(corner_pips.__getitem__, can_upgrade), default=0.0),
        [goal for goal in goals if goal.kind != "settle" and goal.worth > 0],
    )


def _sites(table: Table, seat: Seat, goals: list[Goal], corner_pips: CornerPips) -> Iterator[Site]:
    board, free = table.board, passing(site_limits(table, seat))
    contested = board.grid.ends_of(table.taken_edges() - table.roads[seat] - table.ships[seat])
    bonuses: dict[Corner | None, float] = {}
    for goal in goals:
        if goal.kind == "settle":
            bonuses[goal.place] = bonuses.get(goal.place, 0) + goal.worth
    for piece in (ROAD, SHIP):
        for pieces, ring in enumerate(_rings(table, seat, piece)):
            for corner in ring & free:
                earned, bonus = corner_pips[corner], bonuses.get(corner, 0)
                worth = earned + PIPS_FOR_A_POINT * (1 + bonus) + PIPS_FOR_A_HARBOUR * (corner in board.harbours_at)
                left = LEFT_AFTER_A_PIECE**pieces * (LEFT_WITH_A_RIVAL_THERE if corner in contested else 1)
                yield Site(worth * left, corner, piece, pieces, earned, bonus)


def _rings(table: Table, seat: Seat, piece: str) -> Iterator[Set[Corner]]:
    """The corners that the seat has reached, then those that take one more piece, and so on."""
    grid, own, supply = table.board.grid, table.buildings(seat), table.supply(seat)
    if piece == ROAD:
        laid, in_supply = table.roads[seat], supply.roads
    else:
        laid, in_supply = table.ships[seat], supply.ships + bool(table.ships[seat])  # one can be moved
    free_edges = passing(edge_limits(table, seat, piece))
    foreign = table.all_buildings() - own
    ring = (own | grid.ends_of(laid)) - foreign
    seen = ring | foreign
    yield ring
    for _ in range(min(FARTHEST_SITE, in_supply)):
        ring = grid.ends_of(grid.edges_from(ring) & free_edges) - seen
        seen |= ring
        yield ring


def _best_apart(table: Table, ranked: list[Site]) -> list[Site]:
    kept: list[Site] = []
    crowded: set[Corner] = set()
    for site in ranked:
        if site.corner not in crowded:
            kept.append(site)
            crowded |= {site.corner, *table.board.grid.next_corners[site.corner]}
            if len(kept) == KEPT_SITES:
                break
    return kept

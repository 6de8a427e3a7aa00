"""Which of a seat's ships its other ships and buildings hold in place (R22 to R25)."""

from collections.abc import Iterable, Set

from rules.board.grid import Grid
from rules.board.places import Corner, Edge


def loose_ships(grid: Grid, ships: frozenset[Edge], anchors: Set[Corner]) -> frozenset[Edge]:
    """The ships with an open end, and those that a ring frees. `anchors` are the seat's buildings."""
    return frozenset(ship for ship in ships if _is_loose(grid, ship, ships - {ship}, anchors))


def sailed_to(grid: Grid, starts: Iterable[Corner], ships: Set[Edge], stops: Set[Corner] = frozenset()) -> set[Corner]:
    """The corners that chains of `ships` reach from `starts`. A chain may end at one of `stops` but not pass it."""
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        corner = frontier.pop()
        for ship in grid.edges_at[corner] & ships:
            onward = grid.other_end(ship, corner)
            if onward not in reached:
                reached.add(onward)
                if onward not in stops:
                    frontier.append(onward)
    return reached


def _is_loose(grid: Grid, ship: Edge, others: frozenset[Edge], anchors: Set[Corner]) -> bool:
    bow, stern = grid.ends[ship]
    if any(end not in anchors and others.isdisjoint(grid.edges_at[end]) for end in (bow, stern)):
        return True
    on_freeing_ring = stern in sailed_to(grid, [bow], others, stops=anchors)
    return on_freeing_ring and not _joins_two_anchors(grid, {bow, stern}, others, anchors)


def _joins_two_anchors(grid: Grid, ends: set[Corner], others: frozenset[Edge], anchors: Set[Corner]) -> bool:
    """Whether separate chains lead from the two ends to two anchors.

    By Menger's theorem they do unless a single corner cuts both ends off from every anchor.
    """
    for cut in sailed_to(grid, ends, others):
        reached = sailed_to(grid, ends - {cut}, others, stops={cut}) - {cut}
        if reached.isdisjoint(anchors):
            return False
    return True

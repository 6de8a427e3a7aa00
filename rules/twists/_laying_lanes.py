"""A first set of lanes for `fortresses`, from a home island to one that lies beside it."""

from collections import deque
from collections.abc import Iterable, Iterator, Set
from itertools import pairwise
from typing import Any

from rules.board.board import Board
from rules.board.places import Corner, Hex


def lanes_between(board: Board, home: Set[Hex], far: Iterable[Hex], taken: Set[Corner]) -> Iterator[dict[str, Any]]:
    """The keys of as many lanes as fit side by side, the shortest first. `taken` are corners with buildings."""
    grid = board.grid
    home_corners, far_corners = grid.corners_around(home), grid.corners_around(far)
    used = set(taken)
    starts = home_corners.difference(taken, *(grid.next_corners[corner] for corner in taken))
    while corners := _shortest_lane(board, starts - used, far_corners, used):
        edges = [min(grid.edges_at[one] & grid.edges_at[other]) for one, other in pairwise(corners)]
        yield {"lane": edges, "beachhead": corners[-3], "fortress": corners[-1]}
        used.update(corners)
        starts -= grid.next_corners[corners[0]]
        far_corners -= grid.next_corners[corners[-3]] | grid.next_corners[corners[-1]]


def _shortest_lane(board: Board, starts: Set[Corner], far: Set[Corner], used: Set[Corner]) -> list[Corner]:
    """Its corners. The last, and the last but two, are on the far island."""

    def onward(lane: list[Corner]) -> list[list[Corner]]:
        ahead = board.grid.ends_of(board.grid.edges_at[lane[-1]] & board.ship_edges)
        return [[*lane, corner] for corner in board.grid.in_order(ahead.difference(used, lane))]

    lanes, seen = deque([start] for start in board.grid.in_order(starts)), set(starts)
    while lanes:
        lane = lanes.popleft()
        if lane[-1] in far:
            for whole in (whole for longer in onward(lane) for whole in onward(longer) if whole[-1] in far):
                return whole
        for longer in onward(lane):
            if longer[-1] not in seen:
                seen.add(longer[-1])
                lanes.append(longer)
    return []

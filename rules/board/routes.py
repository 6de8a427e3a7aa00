"""The length of a trade route (R38)."""

from collections.abc import Set

from rules.board.grid import Grid
from rules.board.places import Corner, Edge

# The search is exponential in the number of rings. The standard 30 pieces never come near this bound, but a scenario
# with a mesh of many more could hang a game, so past it the longest walk found stands.
MAX_STEPS = 300_000

_Junction = tuple[Corner, str]


def longest_route(grid: Grid, roads: Set[Edge], ships: Set[Edge], own: Set[Corner], foreign: Set[Corner]) -> int:
    """The most pieces that can be walked in one go; `own` and `foreign` are the corners that hold buildings."""
    links = _links(grid, roads, ships, own, foreign)
    walked: set[Edge] = set()
    steps = 0

    def walk(junction: _Junction) -> int:
        nonlocal steps
        steps += 1
        longest = 0
        for edge, onward in links[junction]:
            if edge not in walked and steps < MAX_STEPS:
                walked.add(edge)
                longest = max(longest, 1 + walk(onward))
                walked.remove(edge)
        return longest

    return max(map(walk, _starts(links)), default=0)


def _links(
    grid: Grid, roads: Set[Edge], ships: Set[Edge], own: Set[Corner], foreign: Set[Corner]
) -> dict[_Junction, list[tuple[Edge, _Junction]]]:
    """The pieces as a plain graph, in which pieces share a junction only if a walk may pass between them."""

    def junction(corner: Corner, edge: Edge) -> _Junction:
        if corner in own:
            return corner, "building"
        if corner in foreign:
            return corner, edge
        return corner, "road" if edge in roads else "ship"

    links: dict[_Junction, list[tuple[Edge, _Junction]]] = {}
    for edge in sorted(roads | ships):
        first, second = grid.ends[edge]
        start, end = junction(first, edge), junction(second, edge)
        links.setdefault(start, []).append((edge, end))
        links.setdefault(end, []).append((edge, start))
    return links


def _starts(links: dict[_Junction, list[tuple[Edge, _Junction]]]) -> list[_Junction]:
    """A longest walk starts at a dead end or a fork, or anywhere on a plain ring."""
    starts = [junction for junction, exits in links.items() if len(exits) != 2]
    reached, frontier = set(starts), list(starts)
    while frontier:
        for _, onward in links[frontier.pop()]:
            if onward not in reached:
                reached.add(onward)
                frontier.append(onward)
    return starts + [junction for junction in links if junction not in reached]

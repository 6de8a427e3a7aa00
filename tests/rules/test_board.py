"""Routes and loose ships against oracles that try every walk, as the rules word it."""

import random

import pytest

from rules.board.grid import PlaceError, grid_of
from rules.board.routes import longest_route
from rules.board.shipping import loose_ships

GRID = grid_of(("A1", "A2", "A3", "B1", "B2", "C2"))


@pytest.mark.parametrize(
    ("name", "kind", "output"),
    [("B2.12", "corner", "A2.4"), ("A3.8", "corner", "A2.4"), ("B3.9", "edge", "B2.3"), ("D2.11", "edge", "C2.5")],
)
def test_any_name_of_a_place_gives_its_output_name(name, kind, output):
    assert GRID.place(name, kind) == output


@pytest.mark.parametrize(("name", "kind"), [("B2.13", "edge"), ("B2.3", "corner"), ("B3", "hex"), ("F9.2", "corner")])
def test_a_name_of_no_such_place_is_refused(name, kind):
    with pytest.raises(PlaceError):
        GRID.place(name, kind)


def scattered(chance):
    """Edges dense enough to make rings, and corners that keep their distance."""
    edges = chance.sample(sorted(GRID.edges), chance.randint(6, 24))
    buildings = []
    for corner in chance.sample(sorted(GRID.corners), chance.randint(0, 5)):
        if GRID.next_corners[corner].isdisjoint(buildings):
            buildings.append(corner)
    return frozenset(edges), buildings


def route_by_every_walk(roads, ships, own, foreign):
    def longest(corner, walked):
        onward = GRID.edges_at[corner] & (roads | ships) - set(walked)
        if walked and corner in foreign:
            onward = set()
        elif walked and corner not in own:
            onward &= roads if walked[-1] in roads else ships
        return max((longest(GRID.other_end(edge, corner), [*walked, edge]) for edge in onward), default=len(walked))

    return max(longest(corner, []) for corner in GRID.corners)


def chains(ships, corners, edges=()):
    """Every chain from a first corner that visits no corner twice, but may close into a ring."""
    for ship in GRID.edges_at[corners[-1]] & ships - set(edges):
        onward = GRID.other_end(ship, corners[-1])
        if onward not in corners[1:]:
            yield [*corners, onward], {*edges, ship}
        if onward not in corners:
            yield from chains(ships, [*corners, onward], (*edges, ship))


def loose_by_every_chain(ships, buildings):
    loose = {
        ship
        for ship in ships
        for end in GRID.ends[ship]
        if end not in buildings and GRID.edges_at[end] & ships == {ship}
    }
    closed = set()
    for first in GRID.corners:
        for corners, edges in chains(ships, [first]):
            on_it = buildings.intersection(corners)
            if corners[-1] != first:
                closed |= edges if {first, corners[-1]} <= buildings else set()
            elif len(on_it) <= 1:
                loose |= {ship for ship in edges if on_it <= set(GRID.ends[ship])}
    return loose - closed


def test_the_longest_route_is_the_longest_of_all_walks():
    chance = random.Random(1)
    for _ in range(400):
        edges, buildings = scattered(chance)
        ships = frozenset(chance.sample(sorted(edges), chance.choice([0, 2, len(edges) // 2])))
        pieces = edges - ships, ships, set(buildings[::2]), set(buildings[1::2])
        assert longest_route(GRID, *pieces) == route_by_every_walk(*pieces), pieces


def test_the_loose_ships_are_those_that_open_ends_and_rings_free():
    chance = random.Random(2)
    for _ in range(400):
        ships, buildings = scattered(chance)
        assert loose_ships(GRID, ships, set(buildings)) == loose_by_every_chain(ships, set(buildings)), (
            ships,
            buildings,
        )

"""What an editor shows of a text, which need not yet be fit to play."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

from rules.board.board import LAND
from rules.board.grid import grid_of
from rules.board.places import EDGE_HOURS, Edge, Hex, Place, PlaceKind, Point, kind_of, point_of
from service.scenarios.editing.cells import NO_HEX, Cell, Drawing
from service.scenarios.editing.document import open_document
from service.scenarios.editing.fields import Field, TwistForm, basic_fields, pool_fields, twist_forms
from service.scenarios.editing.harbours import harbours_in
from service.scenarios.editing.places import Layer, layers_of


class HarbourSite(NamedTuple):
    """An edge that has a harbour, or could have one."""

    edge: Edge
    point: Point
    trade: str | None


@dataclass(frozen=True)
class Sketch:
    cells: list[tuple[Hex, Point, Cell]]
    harbour_sites: list[HarbourSite]
    layers: list[Layer]
    spots: list[tuple[Place, Point, PlaceKind]]  # the corners and edges on which a layer can put something
    basics: list[Field]
    pool: list[Field]
    twists: list[TwistForm]


def sketch_of(source: str) -> Sketch:
    document = open_document(source)
    cells = Drawing(document).cells()
    layers = layers_of(document)
    return Sketch(
        cells=[(hex_, _point(hex_), cell) for hex_, cell in cells.items()],
        harbour_sites=list(_harbour_sites(cells, harbours_in(document))),
        layers=layers,
        spots=_spots(cells, {layer.key.kind for layer in layers} - {"hex"}),
        basics=basic_fields(document),
        pool=pool_fields(document),
        twists=twist_forms(document),
    )


def _spots(cells: Mapping[Hex, Cell], kinds: Set[PlaceKind]) -> list[tuple[Place, Point, PlaceKind]]:
    if not kinds:
        return []
    grid = grid_of(tuple(hex_ for hex_, cell in cells.items() if cell.terrain != NO_HEX))
    return [(place, point, kind_of(place)) for place, point in grid.points.items() if kind_of(place) in kinds]


def _harbour_sites(cells: Mapping[Hex, Cell], harbours: Mapping[Point, str]) -> Iterator[HarbourSite]:
    names: dict[Point, list[tuple[bool, Edge]]] = {}
    for hex_, cell in cells.items():
        for edge in (f"{hex_}.{hour}" for hour in EDGE_HOURS):
            names.setdefault(_point(edge), []).append((cell.terrain in LAND, edge))
    for point, sides in names.items():
        from_land = [edge for is_land, edge in sides if is_land]
        if len(from_land) == 1 or point in harbours:
            yield HarbourSite(from_land[0] if from_land else sides[0][1], point, harbours.get(point))


def _point(place: str) -> Point:
    point = point_of(place)
    assert point is not None
    return point

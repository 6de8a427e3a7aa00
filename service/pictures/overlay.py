"""The layer that changes with each move: pieces, the twists' marks, the last moves and the offered places."""

from collections.abc import Iterator

from rules.board.places import Edge, Hex, Place, kind_of
from rules.frame.twist import Mark
from service.pictures import pieces
from service.pictures.geometry import Spot, angle_of, spot_of
from service.pictures.ground import TILE
from service.pictures.harbours import signs_in
from service.pictures.palette import HIGHLIGHT, INK, SEA_INK, WHITE
from service.pictures.scene import Scene
from service.pictures.svg import Stamp, disc, line, path, placed, text
from service.pictures.symbols import symbol_art

GLOW = disc(27, HIGHLIGHT, stroke=INK, stroke_width=2, stroke_dasharray="1 5.05")
GHOST_SHIP = path(
    pieces.HULL + pieces.SAIL, WHITE, fill_opacity=0.55, stroke=SEA_INK, stroke_width=2, stroke_dasharray="3 4"
)
_HEX_GLOW = line(TILE, HIGHLIGHT, 8) + line(TILE, INK, 2, stroke_dasharray="1 5")
_SHADE = path(TILE, INK, fill_opacity=0.2)
_UNDER_PIECES = ("lane", "waypoint", "flag", "pillar", "cross")


def overlay_stamps(scene: Scene, emphasis: float) -> Iterator[Stamp]:
    marks = scene.marks
    yield from _last_moves(scene)
    yield from (_mark(scene, mark) for mark in marks if mark.symbol in _UNDER_PIECES)
    yield from _routes(scene)
    yield from _buildings(scene, emphasis)
    yield from _robber(scene)
    yield from (_mark(scene, mark) for mark in marks if mark.symbol not in _UNDER_PIECES)
    yield from _letters(scene, emphasis)


def letter_disc(letter: str) -> str:
    # Small letters sit low, and those with a stem less so.
    lift = 0.5 if letter in "bdfhiklt" else 2.5
    return disc(15, INK, stroke=WHITE, stroke_width=2.5) + text(letter, 25, WHITE, y=-lift)


def _last_moves(scene: Scene) -> Iterator[Stamp]:
    grid = scene.view.board.grid
    if scene.view.robber:
        yield Stamp(_SHADE, spot_of(grid, scene.view.robber))
    for place in scene.changed:
        yield Stamp(_HEX_GLOW if kind_of(place) == "hex" else GLOW, spot_of(grid, place))
    for edge in scene.vacated:
        yield Stamp(GHOST_SHIP, spot_of(grid, edge))


def _routes(scene: Scene) -> Iterator[Stamp]:
    view, grid = scene.view, scene.view.board.grid
    buildings = view.all_buildings()
    for seat in view.seats:
        for edge in grid.in_order(view.roads[seat]):
            built_up = tuple(corner in buildings for corner in grid.ends[edge])
            yield Stamp(pieces.road(seat, angle_of(grid, edge), built_up), spot_of(grid, edge))
    ships = [(seat, edge) for seat in view.seats for edge in grid.in_order(view.ships[seat])]
    yield from (Stamp(pieces.wake(seat, angle_of(grid, edge)), spot_of(grid, edge)) for seat, edge in ships)
    yield from (Stamp(pieces.ship(seat), _berth(scene, edge)) for seat, edge in ships)


def _berth(scene: Scene, edge: Edge) -> Spot:
    """Where a ship lies on its edge: a little off the middle, if that clears a building."""
    grid = scene.view.board.grid
    at = spot_of(grid, edge)
    for corner in scene.view.all_buildings().intersection(grid.ends[edge]):
        at = at.towards(spot_of(grid, corner), -6)
    return at


def _buildings(scene: Scene, emphasis: float) -> Iterator[Stamp]:
    view, grid = scene.view, scene.view.board.grid
    for seat in view.seats:
        for corner in grid.in_order(view.buildings(seat)):
            art = pieces.city(seat) if corner in view.cities[seat] else pieces.settlement(seat)
            yield Stamp(placed(art, scale=emphasis**0.6), spot_of(grid, corner))


def _robber(scene: Scene) -> Iterator[Stamp]:
    if hex_ := scene.view.robber:
        # Beside the number, which players still need to read.
        yield Stamp(placed(pieces.ROBBER, scale=0.92), spot_of(scene.view.board.grid, hex_).moved(-28, -3))


def _mark(scene: Scene, mark: Mark) -> Stamp:
    grid = scene.view.board.grid
    at = spot_of(grid, mark.place)
    if kind_of(mark.place) == "hex":
        return _afloat(scene, mark.place, symbol_art(mark))
    if kind_of(mark.place) == "corner":
        return Stamp(symbol_art(mark), at)
    if mark.symbol == "armed":
        at = _berth(scene, mark.place).moved(-15, -7)
    return Stamp(symbol_art(mark, angle_of(grid, mark.place)), at)


def _afloat(scene: Scene, hex_: Hex, art: str) -> Stamp:
    """Below the hex's name, or if a harbour's sign is there too, smaller and across from it."""
    middle = spot_of(scene.view.board.grid, hex_)
    signs = signs_in(scene.view.board, hex_)
    if not signs:
        return Stamp(art, middle.moved(0, 16))
    away = Spot(0, 0).towards(signs[0], -26 if len(signs) == 1 else 0)
    if away.y:  # the name is across from the sign too, so step aside
        away = Spot(away.x * 2.2, away.y * 0.45)
    return Stamp(placed(art, scale=0.7), middle.moved(*away))


def _letters(scene: Scene, emphasis: float) -> Iterator[Stamp]:
    for place, letter in scene.letters.items():
        yield Stamp(placed(letter_disc(letter), scale=emphasis), _letter_spot(scene, place))


def _letter_spot(scene: Scene, place: Place) -> Spot:
    """On the place, unless it would hide a number, a piece or a mark."""
    view = scene.view
    at = spot_of(view.board.grid, place)
    if kind_of(place) == "hex":
        return at.moved(29, -10)
    taken = view.all_buildings() | view.taken_edges() | {mark.place for mark in scene.marks if mark.symbol != "lane"}
    return at.moved(17, -17) if place in taken else at

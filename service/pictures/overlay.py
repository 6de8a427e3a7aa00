"""The layer that changes with each move: pieces, the twists' marks, the last moves and the offered places."""

import math
from collections.abc import Iterable, Iterator

from rules.board.board import Board
from rules.board.places import Edge, Hex, Place, kind_of
from rules.frame.twist import Mark
from service.pictures import pieces
from service.pictures.geometry import Box, Spot, angle_of, spot_of
from service.pictures.ground import TILE, raised_name
from service.pictures.harbours import raised_sign, signs_in
from service.pictures.palette import HIGHLIGHT, INK, SEA_INK, SEA_LINE, WHITE
from service.pictures.scene import Scene
from service.pictures.svg import Stamp, disc, line, path, placed, text
from service.pictures.symbols import symbol_art

GLOW = disc(27, HIGHLIGHT, stroke=INK, stroke_width=2, stroke_dasharray="1 5.05")
GHOST_SHIP = path(pieces.HULL + pieces.SAIL, SEA_LINE, stroke=SEA_INK, stroke_width=2, stroke_dasharray="3 4")
_GLOWS = {
    "hex": line(TILE, HIGHLIGHT, 8) + line(TILE, INK, 2, stroke_dasharray="1 5"),
    "corner": placed(GLOW, scale=1.15),
    "edge": GLOW,
}
_BLOCKED = line(TILE, INK, 3)
_PIECE_EXTENT = Box.centred(72, 72)
_ROOM_FOR_A_LARGE_LETTER = 48
_UNDER_PIECES = ("lane", "waypoint", "flag", "pillar", "cross")


def overlay_stamps(scene: Scene, emphasis: float) -> Iterator[Stamp]:
    marks = scene.marks
    if scene.view.robber:
        yield Stamp(_BLOCKED, spot_of(scene.view.board.grid, scene.view.robber))
    yield from _last_moves(scene)
    yield from (_mark(scene, mark) for mark in marks if mark.symbol in _UNDER_PIECES)
    yield from _routes(scene)
    yield from label_stamps(scene.view.board, _hexes_under_rings_and_ships(scene), emphasis)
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
    for place in scene.changed:
        yield Stamp(_GLOWS[kind_of(place)], spot_of(grid, place))
    for edge in scene.vacated:
        yield Stamp(GHOST_SHIP, spot_of(grid, edge))


def label_stamps(board: Board, hexes: Iterable[Hex], emphasis: float) -> Iterator[Stamp]:
    """The names of these hexes and the harbours' signs in them, to lay over rings and ships."""
    hexes = board.grid.in_order(hexes)
    harbours = {edge for hex_ in hexes if hex_ not in board.land for edge in board.grid.edges_of[hex_]}
    for hex_ in hexes:
        yield from raised_name(board, hex_, emphasis)
    yield from (raised_sign(board, edge, emphasis) for edge in sorted(harbours.intersection(board.harbours)))


def _hexes_under_rings_and_ships(scene: Scene) -> Iterable[Hex]:
    ships = [edge for seat in scene.view.seats for edge in scene.view.ships[seat]]
    ringed = [place for place in (*scene.changed, *scene.vacated) if kind_of(place) != "hex"]
    ringed_hexes = [place for place in scene.changed if kind_of(place) == "hex"]
    return {*scene.view.board.grid.hexes_beside([*ships, *ringed]), *ringed_hexes}


def _routes(scene: Scene) -> Iterator[Stamp]:
    view, grid = scene.view, scene.view.board.grid
    buildings = view.all_buildings()
    for seat in view.seats:
        for edge in grid.in_order(view.roads[seat]):
            built_up = tuple(corner in buildings for corner in grid.ends[edge])
            yield Stamp(pieces.road(seat, angle_of(grid, edge), built_up), spot_of(grid, edge), _PIECE_EXTENT)
    ships = [(seat, edge) for seat in view.seats for edge in grid.in_order(view.ships[seat])]
    for seat, edge in ships:
        yield Stamp(pieces.wake(seat, angle_of(grid, edge)), spot_of(grid, edge), _PIECE_EXTENT)
    yield from (Stamp(pieces.ship(seat), _berth(scene, edge), _PIECE_EXTENT) for seat, edge in ships)


def _berth(scene: Scene, edge: Edge) -> Spot:
    """Where a ship lies on its edge: a little off the middle, if that clears a building, a harbour's sign or a name."""
    board, grid = scene.view.board, scene.view.board.grid
    at = spot_of(grid, edge)
    for corner in scene.view.all_buildings().intersection(grid.ends[edge]):
        at = at.towards(spot_of(grid, corner), -6)
    if edge in board.harbours:
        return at.towards(raised_sign(board, edge, 1).at, -7)
    return at.moved(0, -5) if angle_of(grid, edge) % 90 else at


def _buildings(scene: Scene, emphasis: float) -> Iterator[Stamp]:
    view, grid = scene.view, scene.view.board.grid
    for seat in view.seats:
        for corner in grid.in_order(view.buildings(seat)):
            art = pieces.city(seat) if corner in view.cities[seat] else pieces.settlement(seat)
            yield Stamp(placed(art, scale=emphasis**0.6), spot_of(grid, corner), _PIECE_EXTENT)


def _robber(scene: Scene) -> Iterator[Stamp]:
    if hex_ := scene.view.robber:
        # Beside the number, which players still need to read.
        yield Stamp(placed(pieces.ROBBER, scale=0.82), spot_of(scene.view.board.grid, hex_).moved(-34, -3))


def _mark(scene: Scene, mark: Mark) -> Stamp:
    grid = scene.view.board.grid
    at = spot_of(grid, mark.place)
    if kind_of(mark.place) == "hex":
        return _afloat(scene, mark.place, symbol_art(mark))
    if kind_of(mark.place) == "corner":
        return Stamp(symbol_art(mark), at)
    if mark.symbol == "armed":
        return Stamp(placed(symbol_art(mark), scale=0.85), _berth(scene, mark.place).moved(0, 13))
    if mark.symbol != "lane" and angle_of(grid, mark.place) % 90:
        at = at.moved(0, -10)  # clear of the name in the hex below
    return Stamp(symbol_art(mark, angle_of(grid, mark.place)), at)


def _afloat(scene: Scene, hex_: Hex, art: str) -> Stamp:
    """Below the hex's name, or if a harbour's sign is there too, smaller and across from it."""
    middle = spot_of(scene.view.board.grid, hex_)
    signs = signs_in(scene.view.board, hex_)
    if not signs:
        return Stamp(art, middle.moved(0, 20))
    away = Spot(0, 0).towards(signs[0], -26 if len(signs) == 1 else 0)
    if away.y:  # the name is across from the sign too, so step aside
        away = Spot(away.x * 2.2, away.y * 0.2)
    return Stamp(placed(art, scale=0.7), middle.moved(*away))


def _letters(scene: Scene, emphasis: float) -> Iterator[Stamp]:
    spots = {place: _letter_spot(scene, place) for place in scene.letters}
    for place, at in spots.items():
        has_room = all(math.dist(at, other) > _ROOM_FOR_A_LARGE_LETTER for other in spots.values() if other != at)
        letters, scale = scene.letters[place], emphasis * (1.2 if has_room else 1)
        yield Stamp(
            placed(_letter_row(letters), scale=scale), at, Box.centred((20 * len(letters) + 16) * scale, 36 * scale)
        )


def _letter_row(letters: str) -> str:
    """The letters of one place, on one dark ground."""
    if len(letters) == 1:
        return letter_disc(letters)
    middle = f"M{-6 * (len(letters) - 1)} 0H{6 * (len(letters) - 1)}"
    return line(middle, WHITE, 32.5) + line(middle, INK, 27.5) + text(letters, 23, WHITE, y=-1.5)


def _letter_spot(scene: Scene, place: Place) -> Spot:
    """On the place, unless it would hide a number, a piece or a mark."""
    view = scene.view
    at = spot_of(view.board.grid, place)
    if kind_of(place) == "hex":
        return at.moved(29 + 9 * (len(scene.letters[place]) - 1), -10)
    taken = view.all_buildings() | view.taken_edges() | {mark.place for mark in scene.marks if mark.symbol != "lane"}
    if place not in taken:
        return at
    # Step into a hex, since along an edge it would seem to mean the next place.
    beside = max(reversed(view.board.grid.hexes_at[place]), key=view.board.sea.__contains__)
    return at.towards(spot_of(view.board.grid, beside), 26)

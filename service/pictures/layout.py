"""What a sheet holds and which part of the board it shows: all of it, or a close-up."""

import itertools
import math
from collections.abc import Iterable

from rules.board.board import Board
from rules.board.grid import Grid
from rules.board.places import Hex
from service.pictures.geometry import EDGE_LENGTH, HEX_WIDTH, X_STEP, Y_STEP, Box, Spot, spot_of
from service.pictures.ground import coast_stamps, face_stamps
from service.pictures.legend import legend_below
from service.pictures.overlay import overlay_stamps
from service.pictures.palette import INK, PAPER
from service.pictures.scene import Scene
from service.pictures.sheet import Sheet
from service.pictures.svg import Stamp, rectangle

_MARGIN = 20
_MARGIN_FOR_SHORES = 34
_MARGIN_FOR_HARBOURS = 68
_PLAIN_WIDTH = 10.5 * HEX_WIDTH  # a wider map is large: on a phone its hexes are under 36 px across
_MOST_EMPHASIS = 1.25
_CROWDED = 62  # marks that are an edge apart, or nearer
_CLOSE_UP = Box(0, 0, 4.6 * HEX_WIDTH, 3.5 * HEX_WIDTH)
_CLOSE_UP_MARGIN = 50
_LEGIBLE_WIDTH = 18 * HEX_WIDTH  # in a mail, the names on a wider map cannot be read
_PART = Box(0, 0, 5.5 * HEX_WIDTH, 3.5 * HEX_WIDTH)
_PART_MARGIN = 110  # so that all the hexes beside a place show with their names
_MOST_PARTS = 4


def emphasis_for(board: Board) -> float:
    return _emphasis(_map_box(board))


def _emphasis(map_box: Box) -> float:
    return round(min(max(map_box.width / _PLAIN_WIDTH, 1), _MOST_EMPHASIS), 2)


def whole_sheet(scene: Scene) -> Sheet:
    board = scene.view.board
    map_box = _map_box(board)
    emphasis = _emphasis(map_box)
    legend = legend_below(map_box, scene)
    return Sheet(
        box=map_box._replace(height=map_box.height + legend.box.height),
        map_box=map_box,
        coast=list(coast_stamps(board)),
        faces=list(face_stamps(board, emphasis)),
        overlay=[*overlay_stamps(scene, emphasis), *legend.stamps],
    )


def close_up_sheet(scene: Scene) -> Sheet | None:
    """None if the whole board is clear enough."""
    board = scene.view.board
    map_box = _map_box(board)
    if map_box.width <= _CLOSE_UP.width + 2 * HEX_WIDTH and map_box.height <= _PLAIN_WIDTH:
        return None
    is_large = max(map_box.width, map_box.height) > _PLAIN_WIDTH
    spots = _spots_of_interest(scene) if is_large else _crowded_letters(scene)
    if not spots:
        return None
    return _cut_out(scene, map_box, [_window(spots, map_box, _CLOSE_UP, _CLOSE_UP_MARGIN)])[0]


def part_sheets(scene: Scene) -> list[Sheet]:
    """Of a map that is too large to read in a mail, the parts where the reader can act. Of any other, none."""
    board = scene.view.board
    map_box = _map_box(board)
    if max(map_box.width, map_box.height) <= _LEGIBLE_WIDTH:
        return []
    spots, windows = _spots_to_act_on(scene), list[Box]()
    while spots and len(windows) < _MOST_PARTS:
        windows.append(_window(spots, map_box, _PART, _PART_MARGIN))
        shown = windows[-1].grown(-_CLOSE_UP_MARGIN)
        spots = [spot for spot in spots[1:] if not shown.meets(Box(*spot, 0, 0))]
    return _cut_out(scene, map_box, windows)


def with_frames(whole: Sheet, parts: list[Sheet]) -> Sheet:
    """Shows where the parts lie."""
    return whole._replace(overlay=[*whole.overlay, *(_frame(part.box) for part in parts)])


def _cut_out(scene: Scene, map_box: Box, windows: list[Box]) -> list[Sheet]:
    """A sheet for each window, with just the stamps that show in it."""
    board = scene.view.board
    layers = list(coast_stamps(board)), list(face_stamps(board, 1)), list(overlay_stamps(scene, 1))
    return [Sheet(window, map_box, *(_seen_in(window, layer) for layer in layers)) for window in windows]


def _seen_in(window: Box, stamps: Iterable[Stamp]) -> list[Stamp]:
    return [stamp for stamp in stamps if stamp.extent.moved(*stamp.at).meets(window)]


def _frame(box: Box) -> Stamp:
    outline = box._replace(left=0, top=0)
    art = rectangle(outline, "none", stroke=PAPER, stroke_width=30) + rectangle(
        outline, "none", stroke=INK, stroke_width=14
    )
    return Stamp(art, Spot(box.left, box.top), outline.grown(16))


def _spots_to_act_on(scene: Scene) -> list[Spot]:
    """The lettered places, then the reader's pieces. With neither, the last moves."""
    view, grid = scene.view, scene.view.board.grid
    own = [view.buildings(view.you), view.ships[view.you], view.roads[view.you]] if view.you else []
    spots = [*_lettered(scene), *(spot_of(grid, place) for places in own for place in grid.in_order(places))]
    return spots or [spot_of(grid, place) for place in scene.changed]


def _map_box(board: Board) -> Box:
    grid = board.grid
    boxes = [_around_hexes(grid, grid.hexes).grown(_MARGIN)]
    if board.land:
        boxes.append(_around_hexes(grid, board.land).grown(_MARGIN_FOR_SHORES))
    if on_the_rim := [spot_of(grid, edge) for edge in board.harbours if len(grid.hexes_at[edge]) == 1]:
        boxes.append(Box.around(on_the_rim).grown(_MARGIN_FOR_HARBOURS))
    box = Box.around(spot for each in boxes for spot in (Spot(each.left, each.top), Spot(each.right, each.bottom)))
    # A narrow map gets open sea at its sides, or the legend under it would be tiny.
    extra = math.ceil(max(0, box.height * 0.6 - box.width) / 2)
    return Box(box.left - extra, box.top, box.width + 2 * extra, box.height)


def _around_hexes(grid: Grid, hexes: Iterable[Hex]) -> Box:
    points = [grid.points[hex_] for hex_ in hexes]
    xs, ys = [point.x for point in points], [point.y for point in points]
    left, right = X_STEP * min(xs) - HEX_WIDTH // 2, X_STEP * max(xs) + HEX_WIDTH // 2
    top, bottom = Y_STEP * min(ys) - EDGE_LENGTH, Y_STEP * max(ys) + EDGE_LENGTH
    return Box(left, top, right - left, bottom - top)


def _lettered(scene: Scene) -> list[Spot]:
    return [spot_of(scene.view.board.grid, place) for place in sorted(scene.letters, key=scene.letters.__getitem__)]


def _crowded_letters(scene: Scene) -> list[Spot]:
    """If a letter has another letter or a ship close by: all letters, the crowded ones first."""
    letters = _lettered(scene)
    ships = [spot_of(scene.view.board.grid, edge) for edge in itertools.chain(*scene.view.ships.values())]
    crowded = [spot for spot in letters if any(0 < math.dist(spot, other) <= _CROWDED for other in letters + ships)]
    return crowded + letters if crowded else []


def _spots_of_interest(scene: Scene) -> list[Spot]:
    view, grid = scene.view, scene.view.board.grid
    own = grid.in_order(view.buildings(view.you)) if view.you else []
    return _crowded_letters(scene) or _lettered(scene) or [spot_of(grid, place) for place in scene.changed or own]


def _window(spots: list[Spot], map_box: Box, size: Box, margin: float) -> Box:
    """Round the first spot and as many of the others as fit, the earlier ones first."""
    held = spots[:1]
    for spot in spots[1:]:
        needed = Box.around([*held, spot]).grown(margin)
        if needed.width <= size.width and needed.height <= size.height:
            held.append(spot)
    centre = Box.around(held).centre
    width, height = min(size.width, map_box.width), min(size.height, map_box.height)
    left = min(max(centre.x - width / 2, map_box.left), map_box.right - width)
    top = min(max(centre.y - height / 2, map_box.top), map_box.bottom - height)
    return Box(left, top, width, height)

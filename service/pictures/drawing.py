"""The board as SVG.

To lay something over the picture, use its `view_box` and the coordinates that `spot_of` gives.
"""

from rules import Scenario
from rules.state.message import Wording
from service.pictures.description import description_of, title_of
from service.pictures.geometry import Box, spot_of
from service.pictures.layout import emphasis_for, whole_sheet
from service.pictures.overlay import label_stamps
from service.pictures.palette import OPEN_SEA, PAPER
from service.pictures.scene import Scene, sample_scene
from service.pictures.svg import document, plain, rectangle, tag

__all__ = ["board_svg", "labels_svg", "map_svg", "scenario_svg", "spot_of", "view_box"]


def board_svg(scene: Scene) -> str:
    sheet = whole_sheet(scene)
    content = [
        tag("title", plain(title_of(scene))),
        tag("desc", plain(description_of(scene))),
        rectangle(sheet.box, OPEN_SEA),
        rectangle(sheet.legend_box, PAPER),
        *(stamp.svg() for stamp in sheet.ground + sheet.overlay),
    ]
    return document(sheet.box, content, role="img")


def map_svg(scene: Scene) -> str:
    """Without the legend, for where it is seen small."""
    sheet = whole_sheet(scene)
    stamps = (stamp.svg() for stamp in sheet.ground + sheet.overlay)
    return document(sheet.map_box, [rectangle(sheet.map_box, OPEN_SEA), *stamps])


def labels_svg(scene: Scene, box: Box) -> str:
    """Only the names and harbours' signs, for a page to lay over its own rings."""
    board = scene.view.board
    return document(box, (stamp.svg() for stamp in label_stamps(board, board.grid.hexes, emphasis_for(board))))


def scenario_svg(scenario: Scenario, wording: Wording | None = None) -> str:
    return board_svg(sample_scene(scenario, wording))


def view_box(scene: Scene) -> Box:
    """The `viewBox` of `board_svg`. Its height varies with the legend; the rest is fixed by the map and harbours."""
    return whole_sheet(scene).box

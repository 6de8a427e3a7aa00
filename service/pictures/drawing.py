"""The board as SVG.

To lay something over the picture, use its `view_box` and the coordinates that `spot_of` gives.
"""

from rules import Scenario
from rules.state.message import Wording
from service.pictures.description import description_of, title_of
from service.pictures.geometry import Box, spot_of
from service.pictures.layout import whole_sheet
from service.pictures.palette import OPEN_SEA, PAPER
from service.pictures.scene import Scene, sample_scene
from service.pictures.svg import document, plain, rectangle, tag

__all__ = ["board_svg", "scenario_svg", "spot_of", "view_box"]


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


def scenario_svg(scenario: Scenario, wording: Wording | None = None) -> str:
    return board_svg(sample_scene(scenario, wording))


def view_box(scene: Scene) -> Box:
    """The `viewBox` of `board_svg`. Its height varies with the legend; the rest is fixed by the map and harbours."""
    return whole_sheet(scene).box

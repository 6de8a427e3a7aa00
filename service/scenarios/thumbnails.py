"""A scenario's picture, cached."""

from rules import Scenario
from rules.board.bounded_cache import MB, bounded_cache
from rules.state.scenario import bytes_held_by
from service.base.languages import ENGLISH
from service.base.wording import wording_in
from service.pictures.drawing import scenario_svg
from service.pictures.layout import whole_sheet
from service.pictures.palette import OPEN_SEA
from service.pictures.scene import sample_scene
from service.pictures.svg import document, rectangle


@bounded_cache(48 * MB, lambda picture, scenario: len(picture) + bytes_held_by(scenario))
def picture_of(scenario: Scenario, *, with_legend: bool, language: str = ENGLISH) -> str:
    if with_legend:
        return scenario_svg(scenario, wording_in(language))
    sheet = whole_sheet(sample_scene(scenario))
    stamps = (stamp.svg() for stamp in sheet.ground + sheet.overlay)
    return document(sheet.map_box, [rectangle(sheet.map_box, OPEN_SEA), *stamps], role="img")

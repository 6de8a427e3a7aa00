"""Corners that twists give a meaning: villages, sites, beachheads and fortresses. No two may coincide."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol, runtime_checkable

from rules.board.places import Corner
from rules.state.scenario import Scenario
from rules.twists.barren import barren_hexes


class Landmark(NamedTuple):
    corner: Corner
    what: str
    takes_a_building: bool = True


@runtime_checkable
class HasLandmarks(Protocol):
    name: str

    def landmarks(self) -> Iterable[Landmark]: ...


def landmark_corners(scenario: Scenario) -> set[Corner]:
    return {each.corner for twist in scenario.twists if isinstance(twist, HasLandmarks) for each in twist.landmarks()}


def landmark_faults(scenario: Scenario, owner: object) -> Iterator[str]:
    """What is wrong with one twist's landmarks. A clash is reported by the later of the two twists."""
    board = scenario.drawn
    barren = board.grid.corners_around(barren_hexes(scenario, board))
    ashore = board.grid.corners_around(board.terrain.keys() - board.sea)  # a face-down hex may be land
    seen: dict[Corner, str] = {}
    for twist in scenario.twists:
        for corner, what, takes_a_building in twist.landmarks() if isinstance(twist, HasLandmarks) else ():
            title = f"{what} of `{twist.name}`"
            if twist is owner and corner in seen:
                yield f"The {title} at {corner} stands on the {seen[corner]}. Move one of them."
            elif twist is owner and takes_a_building and corner in barren:
                yield f"The {title} at {corner} touches `barren` land, where nobody builds. Move it."
            elif twist is owner and takes_a_building and corner not in ashore:
                yield f"The {title} at {corner} touches no land. Move it."
            seen[corner] = title

"""All that is to be drawn in one picture."""

from typing import NamedTuple

from service.pictures.geometry import Box
from service.pictures.svg import Stamp


class Sheet(NamedTuple):
    box: Box  # what it shows
    map_box: Box  # where there is ground; what lies below is the legend's paper
    coast: list[Stamp]
    faces: list[Stamp]
    overlay: list[Stamp]

    @property
    def ground(self) -> list[Stamp]:
        return self.coast + self.faces

    @property
    def legend_box(self) -> Box:
        return self.box._replace(top=self.map_box.bottom, height=self.box.bottom - self.map_box.bottom)

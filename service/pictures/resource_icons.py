"""The board's symbol for each resource, as a small image for a row of cards."""

import io
from functools import cache

from PIL import Image

from rules.state.cards import Resource
from service.pictures.geometry import Box
from service.pictures.landscape import SYMBOLS
from service.pictures.palette import TERRAINS
from service.pictures.raster import resvg
from service.pictures.svg import disc, document, placed

_PIXELS = 44  # twice the size at which it is shown
_COLOURS = 16
_BOX = Box(-21, -21, 42, 42)


@cache
def resource_icon(resource: Resource) -> bytes:
    """A GIF, so that the only PNGs of a mail are its board."""
    svg = document(_BOX, [disc(42, TERRAINS[resource].fill), SYMBOLS[resource]])
    file = io.BytesIO()
    Image.open(io.BytesIO(resvg(svg, _PIXELS))).convert("RGB").quantize(_COLOURS).save(file, "GIF")
    return file.getvalue()


@cache
def resource_svg(resource: Resource) -> str:
    return document(_BOX, [disc(21, TERRAINS[resource].fill), placed(SYMBOLS[resource], scale=0.9)], aria_hidden="true")

"""The board's symbol for each resource, as a small image for a mail's row of cards."""

import io
from functools import cache

from PIL import Image

from rules.state.cards import Resource
from service.pictures.geometry import Box
from service.pictures.landscape import SYMBOLS
from service.pictures.palette import TERRAINS
from service.pictures.raster import resvg
from service.pictures.svg import disc, document

_PIXELS = 44  # twice the size at which it is shown
_COLOURS = 16


@cache
def resource_icon(resource: Resource) -> bytes:
    """A GIF, so that the only PNGs of a mail are its board."""
    svg = document(Box(-21, -21, 42, 42), [disc(42, TERRAINS[resource].fill), SYMBOLS[resource]])
    file = io.BytesIO()
    Image.open(io.BytesIO(resvg(svg, _PIXELS))).convert("RGB").quantize(_COLOURS).save(file, "GIF")
    return file.getvalue()

"""Art that is nothing but words, in pixels. Every game has new names, and Pillow sets them far sooner than resvg."""

import re
from functools import lru_cache
from xml.etree import ElementTree

from PIL import Image, ImageDraw, ImageFont

from service.pictures.geometry import Box
from service.pictures.lettering import FONT_FILE

_ONLY_WORDS = re.compile(r'(?:<g transform="scale\((?P<scale>[\d.]+)\)">)?(?P<text><text [^<]+</text>)(?:</g>)?')
_ANCHORS = {"start": "ls", "middle": "ms"}  # SVG's, and Pillow's
_FINER = 3  # Pillow bends letters to fit the pixels. Set larger and then shrunk, they keep their shapes.


def typeset(art: str, pixels: Box, scale: float) -> Image.Image | None:
    """Those pixels of the art, or None if it is more than one `text`. A rim has the colour of its letters."""
    found = _ONLY_WORDS.fullmatch(art)
    if not found:
        return None
    element = ElementTree.fromstring(found["text"])
    words = element.text or ""

    def length(attribute: str) -> float:
        return float(element.get(attribute, 0)) * float(found["scale"] or 1) * scale * _FINER

    font = _font(length("font-size"))
    stretch = length("textLength") / font.getlength(words) if length("textLength") else 1
    left, top, width, height = (side * _FINER for side in pixels)
    shape = Image.new("L", (round(width / stretch), round(height)))
    ImageDraw.Draw(shape).text(
        ((length("x") - left) / stretch, length("y") - top),
        words,
        fill=255,
        font=font,
        anchor=_ANCHORS[element.get("text-anchor", "middle")],
        stroke_width=length("stroke-width") / 2,
    )
    image = Image.new("RGBA", (round(pixels.width), round(pixels.height)), element.get("fill"))
    image.putalpha(shape.resize(image.size, Image.Resampling.BOX))
    return image


@lru_cache(maxsize=16)
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)

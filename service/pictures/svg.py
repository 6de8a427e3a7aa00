"""Writing SVG. Looks are set by presentation attributes alone, so a picture can stand inline under a strict CSP."""

import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from service.pictures.geometry import Box, Spot

FONT_FAMILY = "Source Sans Pro"
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Value = str | float


class Stamp(NamedTuple):
    """Art that is drawn round (0, 0), and the spot where it goes. The same art is rasterised only once."""

    art: str
    at: Spot
    extent: Box = Box.centred(168, 168)  # the art stays inside it; the smaller, the sooner it is rasterised

    def svg(self) -> str:
        return placed(self.art, *self.at)


def tag(name: str, *content: str, **attributes: Value) -> str:
    """An element. `content` is markup, and an underscore in an attribute's name stands for a hyphen."""
    written = "".join(f' {key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>{''.join(content)}</{name}>" if content else f"<{name}{written}/>"


def _value(value: Value) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 3):.7g}"


def plain(words: str) -> str:
    """Anyone's text as markup that says just that."""
    return escape(_NOT_XML.sub("", words))


def path(outline: str, fill: str = "none", **attributes: Value) -> str:
    return tag("path", d=outline, fill=fill, **attributes)


def line(outline: str, colour: str, width: float, **attributes: Value) -> str:
    return path(outline, "none", stroke=colour, stroke_width=width, **attributes)


def disc(radius: float, fill: str, x: float = 0, y: float = 0, **attributes: Value) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def rectangle(box: Box, fill: str, **attributes: Value) -> str:
    return tag("rect", x=box.left, y=box.top, width=box.width, height=box.height, fill=fill, **attributes)


def text(words: str, size: float, fill: str, x: float = 0, y: float = 0, **attributes: Value) -> str:
    """Centred on (x, y), unless `text_anchor` says otherwise."""
    return tag("text", plain(words), x=x, y=y + size * 0.33, font_size=size, fill=fill, **attributes)


def measured_text(words: str, width: float, size: float, fill: str, at: Spot, anchor: str = "middle") -> str:
    """Text that keeps its width in a browser that lacks our font."""
    return text(words, size, fill, at.x, at.y, text_anchor=anchor, textLength=width, lengthAdjust="spacingAndGlyphs")


def placed(art: str, x: float = 0, y: float = 0, *, scale: float = 1, turn: float = 0) -> str:
    steps = [
        f"translate({_value(x)} {_value(y)})" if x or y else "",
        f"scale({_value(scale)})" if scale != 1 else "",
        f"rotate({_value(turn)})" if turn else "",
    ]
    return f'<g transform="{" ".join(filter(None, steps))}">{art}</g>' if any(steps) else art


def document(box: Box, content: Iterable[str], **attributes: Value) -> str:
    return tag(
        "svg",
        *content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(_value, box)),
        font_family=f"{FONT_FAMILY}, Calibri, Helvetica, Arial, sans-serif",
        font_weight=700,
        text_anchor="middle",
        stroke_linejoin="round",
        stroke_linecap="round",
        **attributes,
    )

"""From HTML to the lines that its reader sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from itertools import islice

from service.mail.parsing.lines import MAX_CHARACTERS, MAX_LINES, BodyLine, LineRole
from service.mail.parsing.markers import marker_line

MAX_TAGS = 20_000
MAX_ATTRIBUTES_LENGTH = 10_000

# Each branch matches whatever follows its opening, to the end if need be, so nothing is scanned twice.
_MARKUP = re.compile(
    r"""<!--(?:-?>|.*?(?:-->|\Z))
    | <(?P<unseen>style|script|title|xml)(?=[\s>]).*?(?:</(?P=unseen)\s{0,9}>|\Z)
    | <(?P<slash>/?)(?P<name>[a-z][\w:-]*+)
      (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?){0,400}+[^>]*+)>?
    | <[!?][^>]*+>?""",
    re.I | re.S | re.X,
)
_BLOCKS = frozenset(
    """address article aside blockquote body center dd div dl dt fieldset figure footer form h1 h2 h3 h4 h5 h6
    header hr li main ol p pre section table tr ul""".split()  # noqa: SIM905
)
_NEVER_CLOSED = frozenset({"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "wbr"})
_QUOTE = re.compile(r"""yahoo_quoted|moz-forward-container|zmail_extra\b|name=["']?quote|__quoted_text__|type=.?cite""")
_CITES = re.compile(r"cite|quote(?<!indent-blockquote)|border-left(?:-\w+)?: ?+(?!none|0(?:px)?[;\"'])")
_BORDERLESS = re.compile(r"border(?:-style|-left)?: ?(?:[\w.]{1,9} )?(?:none|0(?:px)?[;\"'])|indent")
_SIGNATURE = re.compile(r"""\b(class|id)=["']?[\w -]{0,60}signature""")
_BUTTON = re.compile(r"mailto:[^?\s]{0,300}\?.{0,1000}?body=", re.S)
_HIDDEN = re.compile(r"display: ?none|line-through")
_KEEPS_LINE_BREAKS = re.compile(r"white-space: ?(pre|break-spaces)")
_SOURCE_SPACE = re.compile(r"[ \t\r\n\f]+")
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{10,}")  # `unescape` raises on thousands of digits


def html_lines(source: str) -> list[BodyLine]:
    page = _Page()
    for token in islice(_tokens(source), 2 * MAX_TAGS):
        if isinstance(token, str):
            page.write(token)
        else:
            page.meet(token)
        if page.characters > MAX_CHARACTERS or len(page.lines) > MAX_LINES:
            break
    return _with_indents_decided(page.lines, page.indents)[:MAX_LINES]


@dataclass
class _Indent:
    """A <blockquote> with no sign of a quote. Editors indent with those, and a few programs also quote with them."""

    is_borderless: bool
    start: int
    end: int = MAX_LINES


def _with_indents_decided(lines: list[BodyLine], indents: list[_Indent]) -> list[BodyLine]:
    """One that ends above our first line was typed. Elsewhere, only the style of an indent button shows that."""
    marker = marker_line([line.text for line in lines]) if indents else None
    for indent in indents:
        is_above = marker is not None and indent.end <= marker
        holds_marker = marker is not None and indent.start <= marker < indent.end
        if holds_marker or not (is_above or indent.is_borderless):
            inside = slice(indent.start, indent.end)
            lines[inside] = [replace(line, role=LineRole.QUOTED) for line in lines[inside]]
    return lines


@dataclass(frozen=True)
class _Tag:
    name: str
    attributes: str = ""
    closes: bool = False


def _tokens(source: str) -> Iterator[str | _Tag]:
    at = 0
    for found in _MARKUP.finditer(source):
        yield source[at : found.start()]
        at = found.end()
        start, end = found.span("attributes")
        attributes = source[start : min(end, start + MAX_ATTRIBUTES_LENGTH)]
        yield _Tag((found["name"] or "").lower(), attributes.lower(), closes=bool(found["slash"]))
    yield source[at:]
    yield _Tag("body", closes=True)


class _Region:
    """Knows whether we are inside some kind of element. A count does for a stack, however deep the nesting."""

    def __init__(self) -> None:
        self.name = ""
        self.depth = 0

    def __bool__(self) -> bool:
        return self.depth > 0

    def meet(self, tag: _Tag, opens_it: object) -> None:
        if tag.name in _NEVER_CLOSED:
            return
        if self and tag.name == self.name:
            self.depth += -1 if tag.closes else 1
        elif not self and opens_it and not tag.closes:
            self.name, self.depth = tag.name, 1


class _Page:
    def __init__(self) -> None:
        self.lines: list[BodyLine] = []
        self.indents: list[_Indent] = []
        self.characters = 0
        self._indent = _Region()
        self._pieces: list[str] = []
        self._role = LineRole.UNMARKED
        self._blockquote, self._quote, self._button = _Region(), _Region(), _Region()
        self._signature, self._hidden, self._preformatted = _Region(), _Region(), _Region()

    def write(self, source: str) -> None:
        self.characters += len(source)
        if self._hidden or not source:
            return
        text = unescape(_ENDLESS_NUMBER.sub("", source[:MAX_CHARACTERS]))
        first, *others = text.split("\n", MAX_LINES) if self._preformatted else [text]
        self._add(first)
        for other in others:
            self._end_line()
            self._add(other)

    def meet(self, tag: _Tag) -> None:
        if tag.name == "br" or (tag.name in _BLOCKS and self._pieces):
            self._end_line()
        if tag.name in ("td", "th"):
            self._add(" ")
        attributes = tag.attributes
        self.characters += len(attributes) // 20  # markup is cheaper to read than text, but not free
        if tag.name == "blockquote":
            self._meet_blockquote(tag)
        self._quote.meet(tag, _QUOTE.search(attributes))
        self._button.meet(tag, tag.name == "a" and _BUTTON.match(attributes, max(attributes.find("mailto:"), 0)))
        self._signature.meet(tag, "signature" in attributes and _SIGNATURE.search(attributes))
        self._hidden.meet(tag, tag.name in ("del", "s", "strike") or _HIDDEN.search(attributes))
        self._preformatted.meet(tag, tag.name in ("pre", "textarea") or _KEEPS_LINE_BREAKS.search(attributes))

    def _meet_blockquote(self, tag: _Tag) -> None:
        was_indented = bool(self._indent)
        self._blockquote.meet(tag, _CITES.search(tag.attributes))
        self._indent.meet(tag, not self._blockquote)
        if self._indent and not was_indented:
            self.indents.append(_Indent(bool(_BORDERLESS.search(tag.attributes)), len(self.lines)))
        elif was_indented and not self._indent:
            self.indents[-1].end = len(self.lines)

    def _add(self, text: str) -> None:
        if text.strip():
            if self._blockquote or self._quote:
                self._role = LineRole.QUOTED
            elif self._button:
                self._role = LineRole.BUTTON
        if self._pieces or text.strip(" \t\r\n"):
            self._pieces.append(text)

    def _end_line(self) -> None:
        text = _SOURCE_SPACE.sub(" ", "".join(self._pieces)).strip()
        self.lines.append(BodyLine(text, self._role, in_signature=bool(self._signature)))
        self._pieces, self._role = [], LineRole.UNMARKED

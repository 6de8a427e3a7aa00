"""From bytes to text, when the label may be missing, unknown or wrong."""

import codecs
import encodings
import re
from contextlib import suppress
from encodings.aliases import aliases

# Programs name the narrow set and write its wider successor.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "latin_1": "cp1252", "shift_jis": "cp932", "euc_kr": "cp949"}
_UNKNOWN_TO_PYTHON = {"windows_874": "cp874", "iso_8859_8_i": "iso8859_8", "windows_31j": "cp932"}
# Only real character sets: Python's codecs also include `punycode`, `zlib` and the like.
_CHARSET = re.compile(r"utf_(7|8|16|32)(_[bl]e)?|cp\d+|(iso8859|iso2022|koi8|mac|euc|tis)_\w+|gb18030|big5(hkscs)?")
_BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf_8_sig", codecs.BOM_UTF16_LE: "utf_16", codecs.BOM_UTF16_BE: "utf_16"}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def decoded(data: bytes, label: str = "") -> str:
    """The text that the bytes most likely stand for."""
    for mark, codec in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(codec, "replace")
    for codec in _candidates(data, _codec_of(label)):
        with suppress(UnicodeError, LookupError):
            return data.decode(codec)
    mostly_utf_8 = data.decode("utf_8", "ignore")
    return data.decode("cp1252", "replace") if mostly_utf_8.isascii() else data.decode("utf_8", "replace")


def storable(text: str) -> str:
    """The text without NULs and lone surrogates, which PostgreSQL refuses."""
    return _UNSTORABLE.sub("", text)


def _candidates(data: bytes, labelled: str | None) -> list[str]:
    is_wide = labelled is not None and labelled.startswith(("utf_16", "utf_32"))
    if labelled is None or (is_wide and b"\0" not in data):
        return ["utf_8"]
    if is_wide or data.isascii():
        return [labelled, "utf_8"]
    # A one-byte charset accepts any bytes, whereas they are seldom valid UTF-8 by chance.
    return ["utf_8", labelled]


def _codec_of(label: str) -> str | None:
    if not label.isascii():
        return None
    name = encodings.normalize_encoding(label[:40].lower()).removeprefix("x_")
    name = _UNKNOWN_TO_PYTHON.get(name) or aliases.get(name, name)
    name = _WIDER.get(name, name)
    return name if _CHARSET.fullmatch(name) else None

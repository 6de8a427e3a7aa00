"""A posted form, byte for byte. Flask's own replaces whatever is not UTF-8, and mail comes in every charset."""

from urllib.parse import unquote_to_bytes

from flask import request
from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from service.base.errors import Invalid

MAX_FIELDS = 500
BLOCK = 64 * 1024


def form_fields(*names: str) -> dict[str, bytes]:
    """Those that are missing are empty."""
    if request.mimetype == "multipart/form-data":
        try:
            found = _multipart(request.get_data(), request.mimetype_params.get("boundary", "").encode())
        except ValueError:
            raise Invalid("bad_form", "The body cannot be read as multipart/form-data.") from None
        return {name: bytes(found.get(name, b"")) for name in names}
    pairs = (pair.partition(b"=") for pair in request.get_data().split(b"&", MAX_FIELDS))
    encoded = {name: value for name, _, value in pairs}
    return {name: _unquoted(encoded.get(name.encode(), b"")) for name in names}


def _unquoted(value: bytes) -> bytes:
    """In blocks, as the standard library needs many times the size of its input."""
    blocks, start = [], 0
    while start < len(value):
        escape = value.find(b"%", start + BLOCK - 2, start + BLOCK)
        end = escape if escape >= 0 else start + BLOCK
        blocks.append(unquote_to_bytes(value[start:end].replace(b"+", b" ")))
        start = end
    return b"".join(blocks)


def _multipart(body: bytes, boundary: bytes) -> dict[str, bytearray]:
    decoder = MultipartDecoder(boundary, max_parts=MAX_FIELDS)
    decoder.receive_data(body)
    decoder.receive_data(None)
    fields: dict[str, bytearray] = {}
    value = bytearray()
    while not isinstance(event := decoder.next_event(), Epilogue | NeedData):
        if isinstance(event, Field | File):
            value = fields[event.name] = bytearray()
        elif isinstance(event, Data):
            value += event.data
    return fields

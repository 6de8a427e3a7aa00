"""The mail inside an opaque S/MIME signature (RFC 5652). The signature is not checked: the reply key is the proof."""

MAX_CHUNKS = 50_000

# Object identifiers, each with its tag and length.
_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_DATA = bytes.fromhex("06092a864886f70d010701")
_WRAPPERS = (0xA0, 0x24)  # the explicit tag round the content, and a string that comes in chunks
_OCTET_STRING = 0x04


def signed_content(cms: bytes) -> bytes:
    """Empty for anything else, such as an encrypted mail."""
    at = cms.find(_DATA, 0, 1000)
    if at < 0 or _SIGNED_DATA not in cms[:30]:
        return b""
    at += len(_DATA)
    chunks = []
    for _ in range(MAX_CHUNKS):
        if at + 2 > len(cms) or cms[at] not in (*_WRAPPERS, _OCTET_STRING):
            break
        tag, (length, at) = cms[at], _length(cms, at + 1)
        if tag == _OCTET_STRING:
            if at + length > len(cms):
                return b""  # half a command could be another than the whole
            chunks.append(cms[at : at + length])
            at += length
    return b"".join(chunks)


def _length(cms: bytes, at: int) -> tuple[int, int]:
    """A length in BER, and where its value starts."""
    if cms[at] < 0x80:
        return cms[at], at + 1
    end = at + 1 + (cms[at] & 0x7F)
    return int.from_bytes(cms[at + 1 : end]), end

"""The addresses in a header. An address inside a name or a comment is never taken for the real one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_ADDRESS_LENGTH = 254

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|=\?[^?\s]++\?[bBqQ]\?[^?\s<>@]*+\?=|<[^<>]*+>|\\.|[^"<(),;:\\=]++|.')
_ADDRESS = re.compile(r'[^\s@<>(),;:"\\\[\]]++@[^\s@<>(),;:"\\]++')


class Mailbox(NamedTuple):
    name: str
    address: str


def mailboxes(header: str) -> list[Mailbox]:
    return [mailbox for words, comment in _entries(header) for mailbox in _mailboxes_of(words, comment)]


def _entries(header: str) -> Iterator[tuple[list[str], str]]:
    """The tokens and the comment of each entry in a list."""
    words: list[str] = []
    comment: list[str] = []
    depth = 0
    has_address = False
    for token in _TOKEN.findall(header):
        if token == "(" or depth:
            depth += (token == "(") - (token == ")")
            comment.append(token)
        elif token in ",;:" and has_address:
            yield words, "".join(comment)[1:-1]
            words, comment, has_address = [], [], False
        elif token == ":":
            words = []  # the name of a group
        else:
            words.append(token)
            has_address = has_address or ("@" in token and not token.startswith('"'))
    yield words, "".join(comment)[1:-1]


def _mailboxes_of(words: list[str], comment: str) -> list[Mailbox]:
    addresses = [word[1:-1] for word in words if word.startswith("<")]
    name = "".join(_unquoted(word) for word in words if not word.startswith("<")).strip(" ,;")
    if not addresses:
        addresses, name = ["".join(words).strip(" ,;")], comment
    cleaned = (address.strip().lower() for address in addresses)
    return [Mailbox(name, one) for one in cleaned if len(one) <= MAX_ADDRESS_LENGTH and _ADDRESS.fullmatch(one)]


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word.startswith('"') else word

"""DKIM, for operators whose mail server does not sign for them."""

import dkim

from service.base.runtime import settings

# Named outright, since dkimpy would leave out List-Unsubscribe-Post, and one-click unsubscribe needs it signed.
# From comes twice, so that a second one cannot be added.
_SIGNED = (
    b"from from to reply-to subject date message-id in-reply-to references mime-version content-type "
    b"list-unsubscribe list-unsubscribe-post"
).split()


def signed(raw: bytes) -> bytes:
    selector, key = settings().dkim_selector, settings().dkim_key
    if not (selector and key):
        return raw
    signature: bytes = dkim.sign(
        raw,
        selector.encode(),
        settings().domain.encode(),
        key,
        canonicalize=(b"relaxed", b"relaxed"),
        include_headers=_SIGNED,
    )
    return signature + raw

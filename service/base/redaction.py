"""Remove reply keys, sign-in links, tokens and passwords from a text."""

import base64
import re
from urllib.parse import unquote, urlsplit

_BREAK = r"(?:=?[ \t]{0,3}\r?\n[> \t]{0,20})?"  # where a mail program wrapped a line, and perhaps quoted it
_SECRETS = re.compile(
    "|".join(
        [
            r"\[#[^\]]{0,80}\]",  # a key in a subject
            rf"(?<=/signin/)(?:{_BREAK}[\w/-])+",
            rf"(?<=\d-)[a-z2-7](?:{_BREAK}[a-z2-7]){{19,}}",  # an unsubscribe token
            rf"[a-z2-7](?:{_BREAK}[a-z2-7]){{25,}}",  # a reply key, a sign-in token or an API token
        ]
    ),
    re.IGNORECASE,
)


def without_secrets(text: str) -> str:
    """Also for the remarks of the mail log, in which another server may repeat a reply address."""
    return _SECRETS.sub("(secret)", text)


def without_passwords(text: str, *urls: str | None) -> str:
    """A server's answer may repeat what it was sent."""
    for parts in map(urlsplit, filter(None, urls)):
        if parts.password:
            password = unquote(parts.password)
            as_sent = (f"\0{unquote(parts.username or '')}\0{password}", password)
            for form in (*(base64.b64encode(each.encode()).decode() for each in as_sent), parts.password, password):
                text = text.replace(form, "***")
    return text

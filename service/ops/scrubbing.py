"""Keeping secrets and hands out of the log, whoever wrote the line."""

import re
import traceback
from urllib.parse import unquote, urlsplit

from sqlalchemy.exc import IntegrityError, OperationalError, ProgrammingError

from service.base.redaction import without_secrets
from service.base.settings import Settings

SHORTEST_SECRET = 6  # hiding every match of a shorter one would garble the log and reveal the secret

_CREDENTIALS = re.compile(r"(?<=://)[^\s/]+(?=@)|(?<=\bBearer )\S+|(?<=\bpassword=)[^\s&]+|whsec_\S+")
_SAYS_NOTHING_OF_VALUES = (OSError, AttributeError, TypeError, NameError, ImportError, RecursionError)


class Scrubber:
    def __init__(self, settings: Settings) -> None:
        urls = (settings.database_url, settings.broker_url, settings.smtp_url, settings.imap_url)
        passwords = [urlsplit(url).password or "" for url in urls if url]
        known = {
            *passwords,
            *map(unquote, passwords),
            settings.secret_key.decode(),
            settings.inbound_secret or "",
            settings.mailgun_signing_key or "",
            settings.metrics_token or "",
            (settings.postmark_credentials or "").partition(":")[2],
        }
        self._known = sorted((secret for secret in known if len(secret) >= SHORTEST_SECRET), key=len, reverse=True)

    def text(self, text: str) -> str:
        for secret in self._known:
            text = text.replace(secret, "(secret)")
        return without_secrets(_CREDENTIALS.sub("(secret)", text))

    def trace(self, error: BaseException) -> str:
        """Every frame of the error and of its causes, the first cause first."""
        chain = [error]
        while (cause := _cause_of(chain[-1])) and cause not in chain:
            chain.append(cause)
        return "\nwhich led to:\n".join(map(self._one_trace, reversed(chain)))

    def _one_trace(self, error: BaseException) -> str:
        frames = "".join(traceback.format_tb(error.__traceback__))
        return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {self.text(gist_of(error))}"


def _cause_of(error: BaseException) -> BaseException | None:
    return error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def gist_of(error: BaseException) -> str:
    """An error's text may quote a hand, so it is kept only for the kinds of error that quote no value."""
    if isinstance(error, OperationalError | IntegrityError | ProgrammingError):
        return str(error.orig).strip().partition("\n")[0]  # the next lines may quote the row
    return str(error) if isinstance(error, _SAYS_NOTHING_OF_VALUES) else "(its message is left out)"

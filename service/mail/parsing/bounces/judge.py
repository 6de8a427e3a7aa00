"""Whose trouble a failed mail is. Words count before codes, and a doubt never makes an address dead."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from service.mail.parsing.bounces import phrases
from service.mail.parsing.parts import one_line

MAX_JUDGED_LENGTH = 4000
MAX_REASON_LENGTH = 300

_STATUS = re.compile(r"(?<![\w.])[45]\.[0-7]\.\d{1,3}(?!\w|\.\d)", re.A)  # RFC 3463, but no piece of an IP address
_TEMPORARY_REPLY = re.compile(r"(?<![\w.:-])4[25]\d[ -]")
_DEAD_STATUSES = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10")


class Trouble(StrEnum):
    DEAD_ADDRESS = "dead-address"
    MAILBOX = "mailbox"  # it is full, closed or out of reach
    SENDING = "sending"  # a limit, a block or a fault on our side, or nothing that points at the recipient


@dataclass(frozen=True)
class Verdict:
    trouble: Trouble
    reason: str  # the server's words
    is_final: bool = True  # false for a 4xx answer, and for a report that the server is still trying

    @property
    def kind(self) -> str:
        return "hard-bounce" if self.trouble is Trouble.DEAD_ADDRESS else "soft-bounce"


def judge(accounts: Iterable[str], *, is_final: bool = True, otherwise: Trouble = Trouble.SENDING) -> Verdict:
    """`accounts` tell of one failure, the far server's own first. The first that names a cause decides."""
    texts = [one_line(account[:MAX_JUDGED_LENGTH]) for account in accounts if account.strip()]
    causes = ((trouble, text) for text in texts if (trouble := _trouble_in(text)))
    trouble, text = next(causes, (otherwise, texts[0] if texts else "No reason was given."))
    if trouble is Trouble.DEAD_ADDRESS and not is_final:
        trouble = Trouble.MAILBOX
    return Verdict(trouble, text[:MAX_REASON_LENGTH], is_final)


def _trouble_in(text: str) -> Trouble | None:
    words = phrases.STOCK.sub(" ", phrases.comparable(text))
    statuses = _STATUS.findall(text)
    if phrases.OUR_SENDING.search(words) or "5.4.5" in statuses:
        return Trouble.SENDING
    if phrases.MAILBOX_FULL.search(words) or "5.2.2" in statuses or "4.2.2" in statuses:
        return Trouble.MAILBOX
    if phrases.OUR_ADDRESS.search(words) or "5.1.7" in statuses or "5.1.8" in statuses:
        return Trouble.SENDING
    if phrases.MAILBOX_CLOSED.search(words):
        return Trouble.MAILBOX
    may_pass = phrases.FOR_NOW.search(words) or _TEMPORARY_REPLY.search(text)
    if phrases.NO_SUCH_ADDRESS.search(words) or phrases.NO_SUCH_DOMAIN.search(words):
        return Trouble.MAILBOX if may_pass else Trouble.DEAD_ADDRESS
    if phrases.REFUSED.search(words) or any(status[2] in "367" for status in statuses):
        return Trouble.SENDING
    if phrases.UNREACHABLE.search(words) or "5.2.1" in statuses:
        return Trouble.MAILBOX
    if may_pass:
        return Trouble.SENDING
    # Microsoft 365 answers so for a name that is not in its directory.
    is_not_in_directory = "5.4.1" in statuses and "recipient address rejected access denied" in words
    if is_not_in_directory or phrases.UNAVAILABLE.search(words) or any(one in _DEAD_STATUSES for one in statuses):
        return Trouble.DEAD_ADDRESS
    return None

"""Whose trouble a failed mail is. Words count before codes, and a doubt never makes an address dead."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from service.mail.parsing.bounces import phrases
from service.mail.parsing.parts import one_line

MAX_JUDGED_LENGTH = 4000
MAX_REASON_LENGTH = 400

_STATUS = re.compile(r"(?<![\w.])[45]\.[0-7]\.\d{1,3}(?!\w|\.\d)", re.A)  # RFC 3463, but no piece of an IP address
REPLY_CODE = re.compile(r"(?<![\w.-])[45][025]\d(?![\w.])", re.A)
DEAD_STATUSES = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10")
# Words that mean a dead address only beside that code.
_DEAD_PAIRS = (
    ("5.4.1", "recipient address rejected access denied"),  # Microsoft 365, for a name that is not in its directory
    ("5.4.4", "invalid domain"),
    ("521", "not accept"),  # RFC 7504: the host never takes mail
)


class Trouble(StrEnum):
    DEAD_ADDRESS = "dead-address"
    MAILBOX = "mailbox"  # it is full, closed or out of reach
    SENDING = "sending"  # a limit, a block or a fault on our side, or nothing that points at the recipient


class Stage(Enum):
    """What the server was answering."""

    UNKNOWN = auto()
    SENDER = auto()  # the greeting or MAIL FROM, before it knew the recipient
    RECIPIENT = auto()
    DATA = auto()  # it had accepted the recipient


@dataclass(frozen=True)
class Verdict:
    trouble: Trouble
    reason: str  # the server's words
    is_final: bool = True  # false for a 4xx answer, and for a report that the server is still trying

    @property
    def kind(self) -> str:
        return "hard-bounce" if self.trouble is Trouble.DEAD_ADDRESS else "soft-bounce"


def judge(accounts: Iterable[str], *, is_final: bool = True, stage: Stage = Stage.UNKNOWN) -> Verdict:
    """`accounts` tell of one failure, the far server's own first. The first that names a cause decides."""
    texts = [one_line(account[:MAX_JUDGED_LENGTH]) for account in accounts if account.strip()]
    causes = ((trouble, text) for text in texts if (trouble := _trouble_in(text)))
    trouble, text = next(causes, (Trouble.SENDING, texts[0] if texts else "No reason was given."))
    if stage is Stage.SENDER:
        trouble = Trouble.SENDING
    elif (trouble is Trouble.DEAD_ADDRESS and (not is_final or _may_be_alive(texts, stage))) or (
        stage is Stage.RECIPIENT and _is_bare_refusal(texts)
    ):
        trouble = Trouble.MAILBOX
    return Verdict(trouble, text[:MAX_REASON_LENGTH], is_final)


def _may_be_alive(texts: list[str], stage: Stage) -> bool:
    """Whether words for a dead address are too weak, where no status code bears them out."""
    text = " ".join(texts)
    statuses, words = _STATUS.findall(text), phrases.comparable(text)
    if any(status in DEAD_STATUSES for status in statuses) or phrases.NO_ACCOUNT.search(words):
        return False
    if stage is Stage.DATA:
        return True  # a person's own filter refuses mail with the words for an unknown user
    if statuses or stage is Stage.RECIPIENT:
        return False
    is_hearsay = " said " in words  # and so it may have come after the data
    return is_hearsay or (not REPLY_CODE.search(text) and bool(phrases.NOT_FOUND.search(words)))


def _is_bare_refusal(texts: list[str]) -> bool:
    """It names no cause, but it is at least about the recipient."""
    return not any(map(_trouble_in, texts)) and any(
        code.startswith("55") for code in REPLY_CODE.findall(" ".join(texts))
    )


def _trouble_in(text: str) -> Trouble | None:
    words = phrases.STOCK.sub(" ", phrases.comparable(text))
    statuses = set(_STATUS.findall(text))
    if phrases.OUR_SENDING.search(words) or "5.4.5" in statuses:
        return Trouble.SENDING
    if phrases.MAILBOX_FULL.search(words) or statuses & {"4.2.2", "5.2.2"}:
        return Trouble.MAILBOX
    if phrases.OUR_ADDRESS.search(words) or statuses & {"5.1.7", "5.1.8"}:
        return Trouble.SENDING
    if phrases.MAILBOX_CLOSED.search(words):
        return Trouble.MAILBOX
    code = next(iter(REPLY_CODE.findall(text)), "")
    # A server that said 4.1.1 until ours gave up has known no such user for days.
    may_pass = phrases.FOR_NOW.search(words) or (code.startswith("4") and "4.1.1" not in statuses)
    says_dead = any(
        dead.search(words) for dead in (phrases.NO_SUCH_ADDRESS, phrases.NO_SUCH_DOMAIN, phrases.NO_ACCOUNT)
    )
    if says_dead and not phrases.PERHAPS.search(words):
        return Trouble.MAILBOX if may_pass else Trouble.DEAD_ADDRESS
    if phrases.REFUSED.search(words) or any(status[2] in "67" for status in statuses):
        return Trouble.SENDING
    if phrases.UNREACHABLE.search(words) or "5.2.1" in statuses:
        return Trouble.MAILBOX
    if may_pass:
        return Trouble.SENDING
    if phrases.UNAVAILABLE.search(words) and phrases.OTHER_CAUSE.search(words):
        return Trouble.SENDING
    is_dead_in_context = any(wording in words for status, wording in _DEAD_PAIRS if status in {*statuses, code})
    if is_dead_in_context or phrases.UNAVAILABLE.search(words) or statuses.intersection(DEAD_STATUSES):
        return Trouble.DEAD_ADDRESS
    return None

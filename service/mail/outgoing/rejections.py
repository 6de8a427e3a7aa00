"""What it means when the mail server will not take a mail."""

import re

from service.delivery.suppressions import SuppressionReason

_STATUS = re.compile(r"(?<![\w.])[45]\.\d{1,3}\.\d{1,3}\b(?!\.\d)")  # RFC 3463, and not part of an IP address
_NO_SUCH_ADDRESS = ("5.1.0", "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")
_VAGUE = (None, "5.0.0", "5.5.0")
_FULL = re.compile(r"\bfull\b|quota|storage")
_OUR_FAULT = re.compile(r"sender|spam|block|blacklist|polic|relay|denied|auth|reputation|limit|spf|dmarc|dkim")


class ServerDown(Exception):
    """No mail can go just now."""


class Rejected(Exception):
    """The server would not take this one mail."""

    def __init__(self, code: int, answer: bytes | str, *, of_recipient: bool = False) -> None:
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
        super().__init__(f"{code} {text}")
        found = _STATUS.search(text)
        self.code = code
        self.status = found[0] if found else None
        self.of_recipient = of_recipient
        self._words = " ".join(word for word in text.lower().split() if "@" not in word)

    @property
    def is_final(self) -> bool:
        return self.code >= 500

    @property
    def concerns_all_mail(self) -> bool:
        """The server is closing, wants us to sign in, or has had the day's share of our mail."""
        return self.code in (421, 530) or self.status == "5.4.5"

    @property
    def bounce(self) -> SuppressionReason | None:
        """What it says of the address. A block or a fault of ours says nothing."""
        if not (self.of_recipient and self.is_final) or "sender" in self._words:
            return None
        is_vague = self.status in _VAGUE
        if self.status == "5.2.2" or self.code == 552 or (is_vague and _FULL.search(self._words)):
            return SuppressionReason.SOFT_BOUNCE
        if is_vague:
            return (
                SuppressionReason.HARD_BOUNCE
                if self.code in (550, 551, 553) and not _OUR_FAULT.search(self._words)
                else None
            )
        return SuppressionReason.HARD_BOUNCE if self.status in _NO_SUCH_ADDRESS else None

"""What it means when the mail server will not take a mail."""

from service.delivery.suppressions import SuppressionReason
from service.mail.parsing.bounces.judge import Stage, Trouble, Verdict, judge


class ServerDown(Exception):
    """No mail can go just now."""


class Rejected(Exception):
    """The server would not take this one mail."""

    def __init__(self, code: int, answer: bytes | str, *, of_recipient: bool = False) -> None:
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
        super().__init__(f"{code} {text}")
        self.code = code
        self.of_recipient = of_recipient
        stage = Stage.RECIPIENT if of_recipient else Stage.DATA
        self.verdict: Verdict = judge([str(self)], is_final=self.is_final, stage=stage)

    @property
    def is_final(self) -> bool:
        return self.code >= 500

    @property
    def bounce(self) -> SuppressionReason | None:
        """What it says of the address. A block or a fault of ours says nothing."""
        if not self.is_final or self.verdict.trouble is Trouble.SENDING:
            return None
        return SuppressionReason(self.verdict.kind)

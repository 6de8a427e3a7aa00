"""The content of each type of outgoing mail. Its text is rendered when it is sent.

Rows of the outbox hold these, so a field that is added needs a default. `kind` is the mail's `X-Seapost-Kind`.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.state.message import Message

MAIL_TYPES: dict[str, type["MailBody"]] = {}


class QuickReply(NamedTuple):
    command: str
    why: Message  # follows the command: "to take your seat"
    places: tuple[str, ...] = ()  # those that carry its letter on the picture


class Section(NamedTuple):
    title: Message
    lines: tuple[Message, ...]


class CommandReport(NamedTuple):
    """What became of one command of a reply."""

    status: str  # done, undone, refused or untried
    command: str
    remark: Message | None = None


class MailBody:
    type: ClassVar[str]
    kind: str

    def __init_subclass__(cls) -> None:
        MAIL_TYPES[cls.type] = cls


@dataclass(frozen=True)
class Invitation(MailBody):
    type = "invitation"
    kind = "invite"


@dataclass(frozen=True)
class Prompt(MailBody):
    """Asks for a decision, which opened with the event `seq`."""

    type = "prompt"
    kind = "turn"
    decision: str | None
    seq: int


@dataclass(frozen=True)
class Reminder(MailBody):
    type = "reminder"
    kind = "reminder"
    decision: str | None


@dataclass(frozen=True)
class Resend(MailBody):
    """The current prompt, board or invitation, whether or not there is news."""

    type = "resend"
    kind = "resend"


@dataclass(frozen=True)
class Update(MailBody):
    """News for a reader who need not act on it."""

    type = "update"
    kind: str  # start, offer, talk, timeout or notice


@dataclass(frozen=True)
class GameResult(MailBody):
    type = "result"
    kind = "result"


@dataclass(frozen=True)
class Receipt(MailBody):
    """The answer to a reply about a game."""

    type = "receipt"
    kind: str  # receipt or refusal
    decision: str | None  # what the mail that was answered asked for
    outcome: Message  # for the subject
    verdict: Message | None = None
    reports: tuple[CommandReport, ...] = ()
    own_events: tuple[int, ...] = (0, 0)  # the range of `seq` that the reply itself caused
    help: bool = False  # the rules and all commands
    to_confirm: str | None = None
    remarks: tuple[Message, ...] = ()  # on the reply itself
    answers: tuple[Message, ...] = ()  # to its questions
    choices: tuple[QuickReply, ...] = ()  # what it may have meant
    has_moves_to_choose: bool = False  # so the choices take the place of the usual ready-made replies
    offers_all_help: bool = False
    sends_talk: QuickReply | None = None  # it passes on its words that nobody has seen


@dataclass(frozen=True)
class Note(MailBody):
    """A mail whose messages are fixed when it is queued."""

    type = "note"
    kind: str
    subject: Message
    paragraphs: tuple[Message, ...]
    replies: tuple[QuickReply, ...] = ()
    sections: tuple[Section, ...] = ()
    confirms: str | None = None  # the commands that `yes` in reply stands for


@dataclass(frozen=True)
class SignInMail(MailBody):
    type = "sign_in"
    kind = "sign-in"

"""What a mail says, before it is laid out as text and HTML."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import Cards


class QuickReply(NamedTuple):
    """A ready-made reply."""

    command: str
    why: str
    letters: Sequence[str] = ()  # of its places on the picture


class Section(NamedTuple):
    title: str
    lines: Sequence[str]
    text_only: bool = False  # the picture says it in the HTML part


class Score(NamedTuple):
    seat: str
    name: str
    points: int
    details: str


class Step(NamedTuple):
    """What became of one command of a reply."""

    fate: str
    command: str
    remark: str = ""

    @property
    def full_stop(self) -> str:
        """What follows the command, unless it is talk that brings its own."""
        return "" if self.command.endswith((".", "!", "?")) else "."


@dataclass
class Content:
    kind: str
    subject: str
    opening: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    hand: Cards | None = None
    hand_remarks: list[str] = field(default_factory=list)
    pictures: Sequence[bytes] = ()
    caption: str = ""  # under the pictures, so in the HTML part alone
    replies: list[QuickReply] = field(default_factory=list)
    after_replies: list[str] = field(default_factory=list)
    news: Section | None = None
    score_title: str = ""
    scores: Sequence[Score] = ()
    sections: list[Section] = field(default_factory=list)
    attachments: dict[str, bytes] = field(default_factory=dict)  # JSON files, by name
    secret_link: str | None = None  # it signs its reader in, so the text that is kept of the mail lacks it
    last_line: str = ""  # differs in every mail, since Gmail folds away an ending that repeats

    # What a reply to it means, and what its reader then knows.
    decision: str | None = None
    confirms: str | None = None
    told_through: int | None = None

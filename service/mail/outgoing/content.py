"""What a mail says, as messages, before it is put into words and laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules import Cards
from rules.state.message import Message
from rules.state.seats import Seat
from service.delivery.mail_types import CommandReport, QuickReply, Section
from service.games.explaining.standing import Score


@dataclass
class Content:
    kind: str
    subject: Message
    opening: list[Message]
    last_line: Message  # differs in every mail, since Gmail folds away an ending that repeats
    reports: Sequence[CommandReport] = ()
    answers: Sequence[Message] = ()  # below the reports
    hand: Cards | None = None
    hand_remarks: Sequence[Message] = ()
    pictures: Sequence[bytes] = ()
    caption: Message | None = None  # under the pictures, so in the HTML part alone
    replies: list[QuickReply] = field(default_factory=list)
    after_replies: list[Message] = field(default_factory=list)
    news: Section | None = None
    score_title: Message | None = None
    scores: Sequence[Score] = ()
    sections: list[Section] = field(default_factory=list)
    board_in_words: Section | None = None  # for the text part, which has no picture
    attachments: dict[str, bytes] = field(default_factory=dict)  # JSON files, by name
    tells_how_to_stop: bool = True  # at its foot
    secret_link: str | None = None  # it signs its recipient in, so the stored text lacks it

    # Who the seats in its messages are.
    names: Mapping[Seat, str] = field(default_factory=dict)
    viewer: Seat | None = None

    # What a reply to it means, and the last event that it reports.
    decision: str | None = None
    confirms: str | None = None
    told_through: int | None = None

"""What a mail says, as messages, before it is put into words and laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import Cards
from rules.state.message import Listing, Message, SeatName, colour
from rules.state.seats import Seat
from service.delivery.mail_types import CommandReport, QuickReply, Section


class Score(NamedTuple):
    seat: Seat
    points: int
    details: Listing

    @property
    def sentence(self) -> Message:
        return Message(
            "{points} for {name} ({colour}): {details}.",
            points=self.points,
            name=SeatName(self.seat),
            colour=colour(self.seat),
            details=self.details,
        )


@dataclass
class Content:
    kind: str
    subject: Message
    opening: list[Message]
    last_line: Message  # differs in every mail, since Gmail folds away an ending that repeats
    reports: Sequence[CommandReport] = ()
    hand: Cards | None = None
    hand_remarks: Sequence[Message] = ()
    pictures: Sequence[bytes] = ()
    caption: Message | None = None  # under the pictures, so in the HTML part alone
    replies: list[QuickReply] = field(default_factory=list)
    letters: Mapping[str, Sequence[str]] = field(default_factory=dict)  # on the picture, by quick reply's command
    after_replies: list[Message] = field(default_factory=list)
    news: Section | None = None
    score_title: Message | None = None
    scores: Sequence[Score] = ()
    sections: list[Section] = field(default_factory=list)
    board_in_words: Section | None = None  # for the text part, which has no picture
    attachments: dict[str, bytes] = field(default_factory=dict)  # JSON files, by name
    secret_link: str | None = None  # it signs its recipient in, so the stored text lacks it

    # Who the seats in its messages are.
    names: Mapping[Seat, str] = field(default_factory=dict)
    viewer: Seat | None = None

    # What a reply to it means, and the last event that it reports.
    decision: str | None = None
    confirms: str | None = None
    told_through: int | None = None

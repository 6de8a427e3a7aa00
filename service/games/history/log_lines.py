"""The log as a page tells it to one reader: with what their standing orders did, which no one else may know."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from rules.actions.dice import Rolled
from rules.actions.discards import Discarded
from rules.actions.gold import GoldTaken
from rules.actions.offers import OfferAccepted, OfferDeclined, Offered, OfferWithdrawn
from rules.actions.turns import TurnEnded
from rules.state.message import Message
from service.games.history.log import LoggedEvent
from service.games.models import Channel, Player

ORDER_DROPPED = "order_dropped"


class LogLine(NamedTuple):
    seq: int
    type: str
    sentence: Message
    at: datetime | None = None
    why: Message | None = None


def log_lines(events: Sequence[LoggedEvent], reader: Player | None) -> list[LogLine]:
    """`events` are one unbroken stretch of the log."""
    lines = [LogLine(each.seq, each.event.type, each.sentence, each.at, _why(each)) for each in events]
    shown = {each.seq for each in events}
    for notice in reader.book.notices if reader else ():
        if notice.dropped_after is not None and notice.dropped_after in shown:
            lines.append(LogLine(notice.dropped_after, ORDER_DROPPED, notice.text))
    return sorted(lines, key=lambda line: line.seq)


def _why(logged: LoggedEvent) -> Message | None:
    """Each kind of order gives its own kinds of move."""
    if logged.channel != Channel.ORDER or not logged.opens_entry:
        return None
    if isinstance(logged.event, Offered | OfferAccepted):
        return Message("That was your posted trade.")
    if isinstance(logged.event, Rolled | Discarded | GoldTaken | TurnEnded | OfferDeclined | OfferWithdrawn):
        return Message("That was done for you.")
    return Message("That was your plan.")

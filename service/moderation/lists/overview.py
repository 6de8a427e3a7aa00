"""What waits for a moderator."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Generic, TypeVar

from sqlalchemy import select

from service.base.queries import MOST_COUNTED, count_of
from service.base.runtime import now
from service.delivery.inbox import IncomingMail, MailStatus
from service.delivery.outbox import DeliveryStatus, OutgoingMail
from service.moderation.lists.games import STALLED, GameRow, list_games, stalled_games
from service.moderation.lists.mail import MailRow, incoming_mail, outgoing_mail
from service.moderation.lists.reports import ReportRow, list_reports, reports_for
from service.moderation.lists.suppressions import StopRow, list_suppressions, unreachable_players
from service.moderation.models import Report, ReportStatus
from service.moderation.permissions import own_games_of

SHOWN = 4
FAILURES_MATTER_FOR = timedelta(days=7)

Row = TypeVar("Row")


@dataclass(frozen=True)
class Pile(Generic[Row]):
    first: Sequence[Row]
    count: int

    @property
    def is_capped(self) -> bool:
        return self.count == MOST_COUNTED


@dataclass(frozen=True)
class WorkList:
    reports: Pile[ReportRow]
    games: Pile[GameRow]
    unreachable: Pile[StopRow]
    failed_mail: Pile[MailRow]
    kept_mail: Pile[MailRow]


def work_list(moderator_id: int) -> WorkList:
    own, lately = own_games_of(moderator_id), now() - FAILURES_MATTER_FOR
    failed = outgoing_mail(moderator_id, state=DeliveryStatus.FAILED, size=SHOWN).items
    failed_lately = select(OutgoingMail.id).filter_by(status=DeliveryStatus.FAILED).where(OutgoingMail.due_at >= lately)
    return WorkList(
        reports=Pile(
            list_reports(moderator_id, state=ReportStatus.OPEN, size=SHOWN).items,
            count_of(reports_for(moderator_id).where(Report.status == ReportStatus.OPEN)),
        ),
        games=Pile(list_games(moderator_id, state=STALLED, size=SHOWN).items, count_of(stalled_games())),
        unreachable=Pile(
            list_suppressions(moderator_id, only_unreachable=True, size=SHOWN).items,
            count_of(unreachable_players(moderator_id)),
        ),
        failed_mail=Pile(
            [mail for mail in failed if mail.at >= lately], count_of(failed_lately.where(own.open_outgoing))
        ),
        kept_mail=Pile(
            incoming_mail(moderator_id, state=MailStatus.KEPT, size=SHOWN).items,
            count_of(select(IncomingMail.id).filter_by(fate=MailStatus.KEPT).where(own.open_incoming)),
        ),
    )

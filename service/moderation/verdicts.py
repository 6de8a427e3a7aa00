"""What a moderator does about reports."""

from service.base.database import transactional
from service.base.errors import Conflict, Forbidden
from service.base.runtime import now
from service.moderation.interventions import intervening
from service.moderation.models import Report, ReportStatus
from service.moderation.permissions import begin, find_row, tell
from service.moderation.reporting import talk_at
from service.scenarios import uploads
from service.scenarios.catalogue import any_upload


def resolve_report(moderator_id: int, report_id: int, reason: str) -> None:
    """The reporter is sent the reason."""
    _close(moderator_id, report_id, ReportStatus.RESOLVED, reason)


def dismiss_report(moderator_id: int, report_id: int, reason: str) -> None:
    _close(moderator_id, report_id, ReportStatus.DISMISSED, reason)


@transactional
def _close(moderator_id: int, report_id: int, status: ReportStatus, reason: str) -> None:
    act = begin(moderator_id, reason)
    report = find_row(Report, report_id, "report")
    if report.accused_id == moderator_id:
        raise Forbidden("not_yourself", "A report about you is for another moderator.")
    if report.status != ReportStatus.OPEN:
        raise Conflict("report_closed", f"This report is {report.status} already.")
    act.record(
        "resolve_report" if status == ReportStatus.RESOLVED else "dismiss_report",
        f"report {report.id}",
        {"status": report.status},
        {"status": status},
        game_id=report.game_id,
        user_id=report.accused_id,
    )
    report.status, report.answer, report.closed_at, report.closed_by_id = status, act.reason, now(), moderator_id
    outcome = "has dealt with it" if status == ReportStatus.RESOLVED else "will take no action"
    paragraphs = [
        f"Thank you for your report of a {report.subject}. A moderator has read it, and {outcome}.",
        f"Their answer: {act.reason}",
    ]
    tell(report.reporter_id, f"Your report is {status}", paragraphs)


def hide_message(moderator_id: int, game_id: str, seq: int, reason: str) -> None:
    _set_hidden(moderator_id, game_id, seq, reason, is_hidden=True)


def restore_message(moderator_id: int, game_id: str, seq: int, reason: str) -> None:
    _set_hidden(moderator_id, game_id, seq, reason, is_hidden=False)


@transactional
def _set_hidden(moderator_id: int, game_id: str, seq: int, reason: str, *, is_hidden: bool) -> None:
    name = "hide_message" if is_hidden else "restore_message"
    with intervening(begin(moderator_id, reason), name, game_id, even_over=True) as intervention:
        entry = talk_at(intervention.game, seq)
        if entry.is_hidden == is_hidden:
            raise Conflict("nothing_to_change", f"This message is {'hidden already' if is_hidden else 'not hidden'}.")
        entry.is_hidden = is_hidden
        intervention.concerned = speaker = intervention.loaded.player_for(entry.speaker_id or 0)
        intervention.announce(f"{'hid' if is_hidden else 'restored'} a message of {speaker.name} (event {seq})")


@transactional
def unpublish_scenario(moderator_id: int, slug: str, reason: str) -> None:
    act = begin(moderator_id, reason)
    upload = any_upload(slug)
    if upload.withheld:
        raise Conflict("nothing_to_change", "This scenario is unpublished already.")
    before = {"visibility": upload.visibility, "withheld": False}
    uploads.unpublish_scenario(slug)
    after = {"visibility": upload.visibility, "withheld": True}
    act.record("unpublish_scenario", f"scenario {slug}", before, after, user_id=upload.owner_id)
    paragraphs = [
        f"A moderator has made your scenario {upload.name} private. You keep it, and games on it go on.",
        f"The reason: {act.reason}",
    ]
    tell(upload.owner_id, "Your scenario is no longer shared", paragraphs)

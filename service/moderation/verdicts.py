"""Moderators' actions on reports: close one, hide a message, unpublish a scenario."""

from rules.state.message import Message, in_context, sentences
from service.base.database import transactional
from service.base.errors import Conflict
from service.base.runtime import now
from service.moderation.interventions import intervening
from service.moderation.lists.reports import find_report
from service.moderation.models import ReportStatus, ReportSubject
from service.moderation.permissions import begin, tell
from service.moderation.reporting import talk_at
from service.scenarios import uploads
from service.scenarios.catalogue import any_upload

_THANKS: dict[str, Message] = {
    ReportSubject.MESSAGE: Message("Thank you for your report of a message."),
    ReportSubject.PLAYER: Message("Thank you for your report of a player."),
    ReportSubject.SCENARIO: Message("Thank you for your report of a scenario."),
    ReportSubject.GAME: Message("Thank you for your report of a game."),
}


def resolve_report(moderator_id: int, report_id: int, reason: str) -> None:
    """The reporter is sent the reason."""
    _close(moderator_id, report_id, ReportStatus.RESOLVED, reason)


def dismiss_report(moderator_id: int, report_id: int, reason: str) -> None:
    _close(moderator_id, report_id, ReportStatus.DISMISSED, reason)


@transactional
def _close(moderator_id: int, report_id: int, status: ReportStatus, reason: str) -> None:
    act = begin(moderator_id, reason)
    report = find_report(act.own, report_id, lock=True)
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
    if status == ReportStatus.RESOLVED:
        subject = Message("Your report is resolved")
        outcome = Message("A moderator has read it, and has dealt with it.")
    else:
        subject = Message("Your report is dismissed")
        outcome = Message("A moderator has read it, and will take no action.")
    answer = Message("Their answer: {answer}", answer=act.reason)
    tell(report.reporter_id, subject, sentences(_THANKS[report.subject], outcome), answer)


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
        hid = in_context("deed", "hid a message of {name} (event {seq})")
        restored = in_context("deed", "restored a message of {name} (event {seq})")
        intervention.announce((hid if is_hidden else restored).with_params(name=speaker.name, seq=seq))


@transactional
def unpublish_scenario(moderator_id: int, slug: str, reason: str) -> None:
    act = begin(moderator_id, reason)
    upload = any_upload(slug)
    act.own.expect_no_table_mate(upload.owner_id)
    if upload.withheld:
        raise Conflict("nothing_to_change", "This scenario is unpublished already.")
    before = {"visibility": upload.visibility, "withheld": False}
    uploads.unpublish_scenario(slug)
    after = {"visibility": upload.visibility, "withheld": True}
    act.record("unpublish_scenario", f"scenario {slug}", before, after, user_id=upload.owner_id)
    told = Message(
        "A moderator has made your scenario {name} private. You keep it, and games on it go on.", name=upload.name
    )
    tell(upload.owner_id, Message("Your scenario is no longer shared"), told, act.reason_given)

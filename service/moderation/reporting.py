"""Players' reports: of a message, a player, a shared scenario, or a game."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import timedelta

from sqlalchemy import select

from rules.state.message import Message, plural, sentences
from service.accounts.blocks import block
from service.accounts.models import Role, User
from service.accounts.restrictions import is_shut_out
from service.base.database import MAX_ID, db, transactional
from service.base.errors import Forbidden, Invalid, NotFound, TooMany
from service.base.paging import Page, page_of
from service.base.rate_limits import RateLimit
from service.base.runtime import now, settings
from service.delivery.mail_types import Note
from service.delivery.outbox import queue_mail
from service.games.access import member_of
from service.games.loading import find_game, no_such_game
from service.games.models import Game, LogEntry
from service.moderation.lists.queries import newest_first
from service.moderation.models import Report, ReportStatus, ReportSubject
from service.moderation.own_games import OwnGames
from service.moderation.permissions import plain_reason
from service.scenarios.catalogue import any_upload, find_scenario

MAX_WORDS_LENGTH = 1000
REPORTS = RateLimit("reports", most=20, per=timedelta(days=1))
ALERTS = RateLimit("report alerts", most=1, per=timedelta(hours=1))

_REPORTED: dict[str, Message] = {
    ReportSubject.MESSAGE: Message("Someone has reported a message."),
    ReportSubject.PLAYER: Message("Someone has reported a player."),
    ReportSubject.SCENARIO: Message("Someone has reported a scenario."),
    ReportSubject.GAME: Message("Someone has reported a game."),
}


@dataclass(frozen=True)
class Target:
    """What is reported. The fields are those of a `Report`."""

    subject: ReportSubject
    accused_id: int | None = None
    game_id: str | None = None
    seq: int | None = None
    scenario_slug: str | None = None
    quote: str | None = None


def find_target(
    user_id: int,
    game_id: str | None = None,
    seq: int | None = None,
    seat: str | None = None,
    scenario: str | None = None,
) -> Target:
    """Find what the user wants to report, among what they may see."""
    if bool(game_id) == bool(scenario) or sum(part is not None for part in (seq, seat, scenario)) > 1:
        raise Invalid("bad_report", Message("Name a scenario, or a game and either a message's `seq` or a seat in it."))
    if scenario:
        return _scenario(user_id, scenario)
    game = find_game(game_id or "")
    if not (member_of(game, user_id) or (game.allows_spectators and seq is None)):
        raise no_such_game()
    if seq is not None:
        entry = talk_at(game, seq)
        quote = None if entry.is_hidden else entry.events[0]["words"]
        return Target(ReportSubject.MESSAGE, entry.speaker_id, game.id, seq, quote=quote)
    if seat is None:
        return Target(ReportSubject.GAME, None, game.id, game.last_seq)
    accused_id = next((player.user_id for player in game.players if player.seat == seat), None)
    if accused_id is None:
        raise NotFound("no_such_seat", Message("No person has this seat."))
    return Target(ReportSubject.PLAYER, accused_id, game.id, game.last_seq)


def talk_at(game: Game, seq: int) -> LogEntry:
    entry = db.session.get(LogEntry, (game.id, seq)) if 0 < seq <= MAX_ID else None
    if entry is None or entry.speaker_id is None:
        raise NotFound("no_such_message", Message("No message of this game has that number."))
    return entry


def _scenario(user_id: int, slug: str) -> Target:
    if find_scenario(slug, user_id).shipped:
        raise Invalid("bad_report", Message("This scenario comes with Seapost, so no moderator can take it down."))
    upload = any_upload(slug)
    return Target(ReportSubject.SCENARIO, upload.owner_id, scenario_slug=slug, quote=f"{upload.name}: {upload.about}")


@transactional
def file_report(user_id: int, target: Target, words: str) -> Report:
    """A repeated report returns the earlier one."""
    if target.accused_id == user_id:
        raise Forbidden("not_yourself", Message("You cannot report yourself."))
    words = plain_reason(words, MAX_WORDS_LENGTH) if words.strip() else ""
    facts = asdict(target) | {"reporter_id": user_id, "words": words, "status": ReportStatus.OPEN}
    same = {name: value for name, value in facts.items() if name != "seq" or target.subject == ReportSubject.MESSAGE}
    if earlier := db.session.scalar(select(Report).filter_by(**same).limit(1)):
        return earlier
    if not REPORTS.take(user_id):
        message = plural("You can send {count} report a day.", "You can send {count} reports a day.", REPORTS.most)
        raise TooMany("too_many_reports", message, retry_after=REPORTS.seconds_until_free(user_id))
    report = Report(**facts, created_at=now())
    db.session.add(report)
    db.session.flush()
    _alert_moderators(report)
    return report


def _alert_moderators(report: Report) -> None:
    link = Message("It waits for you in the dashboard: {url}", url=f"{settings().url}/admin/reports/{report.id}")
    alert = Note("notice", Message("A report waits for a moderator"), (sentences(_REPORTED[report.subject], link),))
    for moderator_id in _moderators_for(report):
        if ALERTS.take(moderator_id):
            queue_mail(alert, moderator_id)


def _moderators_for(report: Report) -> Iterator[int]:
    for moderator in db.session.scalars(select(User).where(User.role.in_((Role.MODERATOR, Role.ADMIN)))).all():
        if not is_shut_out(moderator) and OwnGames(moderator.id).may_judge(report.id):
            yield moderator.id


def has_a_moderator(report: Report) -> bool:
    return report.status != ReportStatus.OPEN or any(_moderators_for(report))


def warning_of_delay(report: Report) -> Message | None:
    if has_a_moderator(report):
        return None
    return Message(
        "No moderator can take your report just now, since none may judge their own games or table-mates. "
        "It stays private, and waits until there is one who can."
    )


def reports_by(user_id: int, before: int | None = None, size: int = 50) -> Page[Report]:
    rows = db.session.scalars(
        newest_first(select(Report).filter_by(reporter_id=user_id), Report.id, before, size)
    ).all()
    return page_of(rows, size, lambda report: report.id)


def block_accused(user_id: int, target: Target) -> User:
    if target.accused_id is None:
        raise Invalid("bad_report", Message("Name a seat or a message, so that we know whom to block."))
    block(user_id, target.accused_id)
    return db.session.get_one(User, target.accused_id)

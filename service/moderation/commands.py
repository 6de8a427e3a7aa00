"""`report`, as a command."""

import re

from sqlalchemy import select

from rules.frame.forms import Form
from service.base.database import db
from service.base.errors import Invalid, NotFound
from service.games.models import LogEntry
from service.moderation.models import Subject
from service.moderation.reporting import Target, file_report, find_target
from service.profile.blocking import person_named
from service.profile.commands import Errand, Visit

_SCENARIO = re.compile(r"scenario\s+([\w-]+)[\s:,.]*", re.I)
_NUMBERED_MESSAGE = re.compile(r"message\s+#?([0-9]{1,9})\b[\s:,.]*", re.I)
_LATEST_MESSAGE = re.compile(r"message\s+(?:from|of|by)\s+", re.I)
_PLAYER = re.compile(r"(?:player\s+)?", re.I)


def _report(visit: Visit, typed: str) -> str:
    report = file_report(visit.user.id, *_read(visit, typed))
    return f"Your report of a {report.subject} is with the moderators, and you will hear back. No player is told."


def _read(visit: Visit, typed: str) -> tuple[Target, str]:
    """What is reported, and the reporter's words."""
    user_id, game_id = visit.user.id, visit.game_id
    if found := _SCENARIO.match(typed):
        return find_target(user_id, scenario=found[1].lower()), typed[found.end() :]
    if game_id and (found := _NUMBERED_MESSAGE.match(typed)):
        return find_target(user_id, game_id, seq=int(found[1])), typed[found.end() :]
    if game_id and (found := _LATEST_MESSAGE.match(typed)) and (named := person_named(visit, typed[found.end() :])):
        return find_target(user_id, game_id, seq=_latest_message(game_id, named[0].id)), named[1]
    if named := person_named(visit, _PLAYER.sub("", typed, count=1)):
        seq = find_target(user_id, game_id).seq if game_id else None
        return Target(Subject.PLAYER, named[0].id, game_id, seq), named[1]
    if game_id is None:
        how = "Send it in reply to a mail of the game, or write `report scenario SLUG` and why."
        raise Invalid("bad_report", f"We cannot tell what you report. {how}")
    return find_target(user_id, game_id), typed


def _latest_message(game_id: str, speaker_id: int) -> int:
    talk = select(LogEntry.seq).filter_by(game_id=game_id, speaker_id=speaker_id).order_by(LogEntry.seq.desc())
    seq = db.session.scalar(talk.limit(1))
    if seq is None:
        raise NotFound("no_such_message", "They have said nothing at this table.")
    return seq


REPORT = Form("report", "report {text}", "Tell a moderator, in private.", "report blue keeps insulting me")

ERRANDS = (Errand(REPORT, _report),)

"""The `report` command."""

import re

from sqlalchemy import select

from rules.frame.forms import Form
from rules.state.message import CommandText, Message, sentences
from service.base.database import db
from service.base.errors import Invalid, NotFound
from service.games.command_set import AccountCommand, AccountContext
from service.games.models import LogEntry
from service.games.reading.names import person_named
from service.moderation.models import ReportSubject
from service.moderation.reporting import Target, file_report, find_target, warning_of_delay

_SCENARIO = re.compile(r"scenario\s+([\w-]+)[\s:,.]*", re.I)
_NUMBERED_MESSAGE = re.compile(r"message\s+#?([0-9]{1,9})\b[\s:,.]*", re.I)
_LATEST_MESSAGE = re.compile(r"message\s+(?:from|of|by)\s+", re.I)
_PLAYER = re.compile(r"(?:player\s+)?", re.I)
_FILED: dict[str, Message] = {
    ReportSubject.MESSAGE: Message("Your report of a message is with the moderators, and you will hear back."),
    ReportSubject.PLAYER: Message("Your report of a player is with the moderators, and you will hear back."),
    ReportSubject.SCENARIO: Message("Your report of a scenario is with the moderators, and you will hear back."),
    ReportSubject.GAME: Message("Your report of a game is with the moderators, and you will hear back."),
}


def _report(context: AccountContext, typed: str) -> Message:
    report = file_report(context.user.id, *_read(context, typed))
    return sentences(warning_of_delay(report) or _FILED[report.subject], Message("No player is told."))


def _read(context: AccountContext, typed: str) -> tuple[Target, str]:
    """What is reported, and the reporter's words."""
    user_id, game_id = context.user.id, context.game_id
    if found := _SCENARIO.match(typed):
        return find_target(user_id, scenario=found[1].lower()), typed[found.end() :]
    if game_id and (found := _NUMBERED_MESSAGE.match(typed)):
        return find_target(user_id, game_id, seq=int(found[1])), typed[found.end() :]
    if game_id and (found := _LATEST_MESSAGE.match(typed)) and (named := person_named(context, typed[found.end() :])):
        return find_target(user_id, game_id, seq=_latest_message(game_id, named[0].id)), named[1]
    if named := person_named(context, _PLAYER.sub("", typed, count=1)):
        seq = find_target(user_id, game_id).seq if game_id else None
        return Target(ReportSubject.PLAYER, named[0].id, game_id, seq), named[1]
    if game_id is None:
        how = Message(
            "Send it in reply to a mail of the game, or write `{command}` and why.",
            command=CommandText("report scenario SLUG"),
        )
        raise Invalid("bad_report", sentences(Message("We cannot tell what you report."), how))
    return find_target(user_id, game_id), typed


def _latest_message(game_id: str, speaker_id: int) -> int:
    talk = select(LogEntry.seq).filter_by(game_id=game_id, speaker_id=speaker_id).order_by(LogEntry.seq.desc())
    seq = db.session.scalar(talk.limit(1))
    if seq is None:
        raise NotFound("no_such_message", Message("They have said nothing at this table."))
    return seq


REPORT = Form("report", "report {text}", Message("Tell a moderator, in private."), "report blue keeps insulting me")

COMMANDS = (AccountCommand(REPORT, _report),)

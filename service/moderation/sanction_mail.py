"""What a person is told when a sanction is imposed or lifted."""

from datetime import datetime
from typing import NamedTuple

from rules.state.message import CommandText, Message
from service.moderation.models import SanctionKind


class SanctionTexts(NamedTuple):
    subject: Message
    imposed: Message
    effect: Message
    lifted_subject: Message
    lifted: Message


def sanction_texts(kind: str, until: datetime | None) -> SanctionTexts:
    texts = _TEXTS[SanctionKind(kind)]
    return texts._replace(imposed=_IMPOSED_UNTIL[kind].with_params(time=until)) if until else texts


_IMPOSED_UNTIL: dict[str, Message] = {
    SanctionKind.MUTE: Message("A moderator has muted you until {time}."),
    SanctionKind.SUSPENSION: Message("A moderator has suspended your account until {time}."),
}
_TEXTS = {
    SanctionKind.WARNING: SanctionTexts(
        Message("A moderator has warned you"),
        Message("A moderator has warned you."),
        Message("Nothing else changes."),
        Message("Your warning is lifted"),
        Message("A moderator has lifted your warning."),
    ),
    SanctionKind.MUTE: SanctionTexts(
        Message("A moderator has muted you"),
        Message("A moderator has muted you."),
        Message("You can play on, but you cannot talk at a table, or change your name."),
        Message("Your mute is lifted"),
        Message("A moderator has lifted your mute."),
    ),
    SanctionKind.SUSPENSION: SanctionTexts(
        Message("A moderator has suspended your account"),
        Message("A moderator has suspended your account."),
        Message(
            "Bots keep your seats. Afterwards, reply `{command}` to a mail of each game to take yours again.",
            command=CommandText("back"),
        ),
        Message("Your suspension is lifted"),
        Message("A moderator has lifted your suspension."),
    ),
    SanctionKind.BAN: SanctionTexts(
        Message("A moderator has banned your account"),
        Message("A moderator has banned your account."),
        Message("You can no longer sign in or play, and bots have taken your seats."),
        Message("Your ban is lifted"),
        Message("A moderator has lifted your ban."),
    ),
}

"""Choose a page's buttons. The use cases check permissions; this only hides buttons that they would refuse."""

from typing import Any, NamedTuple

from flask import request, url_for

from service.accounts.models import Role
from service.games.models import LeftBy, Membership, PausedBy, Status
from service.moderation.lists.game_details import SeatRow, Table, Talk
from service.moderation.lists.mail import MailRow
from service.moderation.lists.people import Profile
from service.moderation.lists.suppressions import StopRow
from service.web.admin.action_texts import ACTION_TEXTS
from service.web.site.visitor import member


class Button(NamedTuple):
    label: str
    url: str
    is_destructive: bool


def button(name: str, endpoint: str, /, **values: Any) -> Button:
    url = url_for(f"admin.{endpoint}", **{"then": request.full_path.removesuffix("?"), **values})
    return Button(ACTION_TEXTS[name].label, url, ACTION_TEXTS[name].is_destructive)


def _allowed(allowed: dict[str, object], endpoint: str, **values: Any) -> list[Button]:
    return [button(name, endpoint, name=name, **values) for name, does in allowed.items() if does]


def game_acts(table: Table) -> dict[str, object]:
    may_step_in = table.turn is not None and not table.is_own
    if table.is_over:
        return {"hands": may_step_in, "void": may_step_in and table.has_rated_result}
    return {
        "resend": any(seat.standing == Membership.INVITED for seat in table.seats),
        "pause": may_step_in and table.paused_by not in (PausedBy.MODERATOR, PausedBy.FAULT),
        "resume": table.status == Status.PAUSED and not (table.is_own and table.paused_by == PausedBy.MODERATOR),
        "hands": may_step_in,
        "end": may_step_in,
        "cancel": may_step_in or table.turn is None,
    }


def game_buttons(table: Table) -> list[Button]:
    acts = game_acts(table)
    rewind = [button("rewind", "rewind_points", game_id=table.id, then=None)] if acts.get("end") else []
    return _allowed(acts, "game_act", game_id=table.id) + rewind


def seat_buttons(table: Table, seat: SeatRow) -> list[Button]:
    if table.is_over or not seat.is_in_game or seat.user_id is None:
        return []
    may_step_in = not table.is_own
    has_company = any(other is not seat and other.is_in_game and not other.bot for other in table.seats)
    allowed: dict[str, object] = {
        "resend": not seat.bot,
        "add-time": seat.has_a_clock,
        "forgive": may_step_in and seat.timeouts,
        "give-back": may_step_in and seat.bot,
        "turn-back": may_step_in and seat.timeouts,
        "time-out": may_step_in and seat.has_a_clock and seat.deadline,
        "bot": may_step_in and has_company and seat.left_by != LeftBy.MODERATOR,
        "substitute": may_step_in or seat.bot,
    }
    return _allowed(allowed, "seat_act", game_id=table.id, seat=seat.seat)


def talk_buttons(table: Table, talk: Talk) -> list[Button]:
    name = "restore" if talk.is_hidden else "hide"
    return [button(name, "talk_act", name=name, game_id=table.id, seq=talk.seq)]


def may_sanction(profile: Profile) -> bool:
    person, moderator = profile.person, member()
    if person.id == moderator.id or profile.is_an_opponent:
        return False
    return person.role != Role.ADMIN or moderator.role == Role.ADMIN


def person_buttons(profile: Profile, *, with_role: bool = True) -> list[Button]:
    may_shut_out = may_sanction(profile) and profile.person.sanction != "banned"
    allowed: dict[str, object] = {
        "note": not profile.is_an_opponent and profile.person.id != member().id,
        "warn": may_sanction(profile),
        "mute": may_sanction(profile),
        "suspend": may_shut_out,
        "ban": may_shut_out,
        "role": with_role and member().role == Role.ADMIN,
    }
    return _allowed(allowed, "person_act", user_id=profile.person.id)


def mail_buttons(mail: MailRow, direction: str) -> list[Button]:
    allowed: dict[str, object] = {
        "retry": mail.state in ("retried", "failed"),
        "reread": mail.state == "kept",
        "body": mail.has_body,
    }
    return [] if mail.is_own_game else _allowed(allowed, f"mail_{direction}_act", mail_id=mail.id)


def suppression_buttons(suppression: StopRow) -> list[Button]:
    return [button("unsuppress", "unsuppress", address=suppression.address)]

"""How many invitations may be sent, so that Seapost cannot be used to pester strangers."""

import math
from collections.abc import Sequence
from datetime import timedelta

from rules.state.message import Message
from service.accounts.models import User
from service.accounts.restrictions import may_invite
from service.base.errors import Invalid, TooMany
from service.base.rate_limits import RateLimit
from service.base.runtime import now
from service.games.listing import have_shared_a_table

_DAY = timedelta(days=1)

TO_STRANGERS = RateLimit("invitations to strangers", most=30, per=_DAY)
FROM_STRANGERS = RateLimit("invitations from strangers", most=10, per=_DAY)
TO_FRIENDS = RateLimit("invitations to friends", most=200, per=_DAY)
FROM_ONE_FRIEND = RateLimit("invitations from one friend", most=50, per=_DAY)
FROM_THE_OPERATOR = RateLimit("invitations from the operator", most=200, per=_DAY)


def allow_invitations(inviter: User | None, guests: Sequence[User], to_strangers: RateLimit = TO_STRANGERS) -> None:
    """Count them, or raise TooMany. It does not say whose limit was met, for that would tell of others' games."""
    for guest in guests:
        if not may_invite(inviter, guest):
            raise Invalid("cannot_invite", Message("{address} cannot be invited.", address=guest.email))
        limits = _limits_on(inviter, guest, to_strangers)
        wait = max(limit.next_free(who) for limit, who in limits) - now()
        if wait > timedelta(0):
            hours = math.ceil(wait / timedelta(hours=1))
            message = Message(
                "That is too many invitations for now, so no game was made. Try again in {hours} h.", hours=hours
            )
            raise TooMany("too_many_invitations", message, retry_after=math.ceil(wait.total_seconds()))
        for limit, who in limits:
            limit.use(who)


def _limits_on(inviter: User | None, guest: User, to_strangers: RateLimit) -> list[tuple[RateLimit, object]]:
    if inviter is None:
        return [(FROM_THE_OPERATOR, guest.id)]
    if have_shared_a_table(inviter.id, guest.id, joined=True):
        return [(TO_FRIENDS, inviter.id), (FROM_ONE_FRIEND, f"{inviter.id}-{guest.id}")]
    return [(to_strangers, inviter.id), (FROM_STRANGERS, _inbox_of(guest.email))]


def _inbox_of(address: str) -> str:
    """`bob+1@…` and `b.ob@…` often reach the same person as `bob@…`."""
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"

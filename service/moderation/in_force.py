"""Which sanctions hold for a person now."""

from sqlalchemy import select

from service.accounts.bot_accounts import BotOwner
from service.accounts.models import User
from service.base.database import db
from service.base.runtime import now
from service.moderation.models import Sanction, SanctionKind

SHUTTING_OUT = (SanctionKind.SUSPENSION, SanctionKind.BAN)


def sanctions_in_force(user: User) -> list[Sanction]:
    """Oldest first. What is imposed on a person holds for their bot accounts too."""
    owner = select(BotOwner.owner_id).filter_by(user_id=user.id)
    theirs = (Sanction.user_id == user.id) | Sanction.user_id.in_(owner)
    sanctions = db.session.scalars(select(Sanction).where(theirs).order_by(Sanction.id))
    return [sanction for sanction in sanctions if sanction.is_in_force(now())]

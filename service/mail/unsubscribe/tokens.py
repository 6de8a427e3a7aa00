"""The token in List-Unsubscribe. It can stop a person's mail, and nothing else."""

import hmac
import re

from service.accounts.models import User
from service.base.database import db
from service.base.runtime import settings
from service.base.tokens import derived_name

_TOKEN = re.compile(r"\b([1-9][0-9]{0,8})-[a-z2-7]{20}\b")


def token_for(user: User) -> str:
    return f"{user.id}-{derived_name('unsubscribe', user.id, characters=20)}"


def unsubscriber_in(text: str) -> User | None:
    """Whose token stands in a link or a subject."""
    found = _TOKEN.search(text.lower())
    user = db.session.get(User, int(found[1])) if found else None
    return user if found and user and hmac.compare_digest(found[0], token_for(user)) else None


def unsubscribe_headers(user: User) -> dict[str, str]:
    token = token_for(user)
    by_mail = f"<mailto:{settings().address}?subject=unsubscribe%20{token}&body=stop>"
    if not settings().mail_has_links:
        return {"List-Unsubscribe": by_mail}
    return {
        "List-Unsubscribe": f"<{settings().url}/unsubscribe/{token}>, {by_mail}",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }

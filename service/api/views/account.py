# mypy: allow-untyped-decorators
"""The caller's own account."""

from typing import Any

from service.accounts.models import User
from service.api.access import caller
from service.api.blueprint import Blueprint
from service.api.schemas.answers import MeSchema
from service.base.database import db

routes = Blueprint("account", "Your own account.")


@routes.get("/me")
@routes.response(200, MeSchema)
def get_me() -> dict[str, Any]:
    """Get the account that the token belongs to"""
    user = db.session.get_one(User, caller().user_id)
    return {"name": user.name, "email": user.email, "role": user.role, "scopes": sorted(caller().scopes)}

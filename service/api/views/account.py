# mypy: allow-untyped-decorators
"""The caller's own account."""

from datetime import date
from typing import Any

from flask import Response, jsonify

from service.accounts.models import SecondAddress, User
from service.accounts.second_addresses import second_addresses
from service.api.access import caller, expect_full_token
from service.api.blueprint import Blueprint
from service.api.language import answer_wording
from service.api.paging import page_by_place
from service.api.schemas import accounts as schemas
from service.api.schemas.requests import MAX_PAGE, PageQuery
from service.base.addresses import plain_address
from service.base.database import db, transactional
from service.base.paging import Page
from service.base.responses import streamed_json
from service.delivery.suppressions import suppression_of
from service.games.models import Channel
from service.profile import addresses, days_away, preferences
from service.profile.deletion import delete_account
from service.profile.export import export_text

routes = Blueprint("account", "Your own account: settings, days away, addresses and data.")

_ME = schemas.MeSchema()


@routes.get("/me")
@routes.response(200, schemas.MeSchema)
def get_me() -> Response:
    """Get the account that the token belongs to"""
    return _me()


@routes.patch("/me")
@routes.arguments(schemas.SettingsSchema, example={"timezone": "Europe/Prague"})
@routes.response(200, schemas.MeSchema)
def change_settings(changes: dict[str, Any]) -> Response:
    """Change your settings

    Those that you leave out stay. If one is wrong, none changes.
    """
    _change(changes)
    return _me()


@routes.delete("/me")
@routes.arguments(schemas.DeletionSchema, as_kwargs=True)
@routes.response(204)
def delete_me(confirm: str) -> None:
    """Delete your account, for good

    Bots take your seats. It needs a token that has all the account's scopes and never expires.
    """
    expect_full_token()
    delete_account(caller().user_id, confirm)


@routes.get("/me/export")
@routes.response(200, {"type": "object"})
def export_me() -> Response:
    """Get all that Seapost holds about you"""
    return streamed_json(export_text(caller().user_id))


@routes.put("/me/away")
@routes.arguments(schemas.AbsenceSchema, as_kwargs=True)
@routes.response(200, schemas.AbsenceAnswersSchema)
def go_away(until: date) -> Response:
    """Stop your clocks in all your running games

    Each game has its own allowance, so some may refuse.
    """
    return _answers(days_away.go_away(caller().user_id, until, Channel.API))


@routes.delete("/me/away")
@routes.response(200, schemas.AbsenceAnswersSchema)
def come_back() -> Response:
    """Start your clocks again"""
    return _answers(days_away.come_back(caller().user_id, Channel.API))


@routes.get("/me/addresses")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.AddressPageSchema)
def list_addresses(after: int, limit: int = MAX_PAGE) -> Page[SecondAddress]:
    """List the other addresses from which you answer mail"""
    return page_by_place(second_addresses(_user()), after, limit)


@routes.post("/me/addresses")
@routes.arguments(schemas.NewAddressSchema, as_kwargs=True, example={"address": "ann@work.example"})
@routes.response(200, schemas.AddressSchema)
def add_address(address: str) -> Response:
    """Ask another address of yours, by mail, to confirm that it is"""
    addresses.add_address(caller().user_id, address)
    return jsonify(email=plain_address(address), may_answer=False)


@routes.delete("/me/addresses/<path:address>")
@routes.response(204)
def remove_address(address: str) -> None:
    """Stop taking your replies from another address"""
    addresses.remove_address(caller().user_id, address)


def _user() -> User:
    return db.session.get_one(User, caller().user_id)


def _me() -> Response:
    user = _user()
    others = {"scopes": sorted(caller().scopes), "mail_is_stopped": suppression_of(user.email) is not None}
    return jsonify(_ME.dump(user) | others)


@transactional
def _change(changes: dict[str, Any]) -> None:
    user = _user()
    setters: dict[str, Any] = {
        "name": preferences.rename,
        "language": preferences.set_language,
        "timezone": preferences.set_time_zone,
        "unwanted_mail": preferences.set_unwanted_mail,
        "mail_is_stopped": preferences.set_mail_stopped,
    }
    for name, setter in setters.items():
        if name in changes:
            setter(user.id, changes[name])
    if changes.keys() & {"quiet_from", "quiet_until"}:
        hours = changes.get("quiet_from", user.quiet_from), changes.get("quiet_until", user.quiet_until)
        preferences.set_quiet_hours(user.id, *hours)


def _answers(answers: list[days_away.AwayResult]) -> Response:
    return jsonify(
        games=[
            {"game": answer.game.id, "refusal": answer.refusal and answer_wording().text(answer.refusal.sentence)}
            for answer in answers
        ]
    )

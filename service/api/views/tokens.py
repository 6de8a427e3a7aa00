# mypy: allow-untyped-decorators
"""Tokens and bot accounts. A token makes and revokes only tokens that can do no more than it can, for no longer."""

from collections.abc import Collection
from datetime import datetime

from flask import Response, jsonify

from service.accounts import api_tokens, bot_accounts
from service.accounts.models import ApiToken, User
from service.api.access import caller, expect_full_token, expect_scope
from service.api.blueprint import Blueprint
from service.api.idempotency import once
from service.api.paging import page_by_id
from service.api.problems import ApiFailure
from service.api.schemas import accounts as schemas
from service.api.schemas.requests import MAX_PAGE, KeyHeader, PageQuery
from service.base.paging import Page
from service.base.tokens import digest_of
from service.profile.deletion import delete_account

routes = Blueprint("tokens", "Make and revoke tokens, and keep accounts for your bots.")

_USUAL_SCOPES = frozenset({"read", "play"})
_TOKEN = schemas.TokenSchema()
_BOT = schemas.BotSchema()


@routes.get("/tokens")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.TokenPageSchema)
def list_tokens(after: int, limit: int = MAX_PAGE) -> Page[ApiToken]:
    """List your tokens"""
    return page_by_id(api_tokens.tokens_of(caller().user_id), after, limit, lambda row: row.id)


@routes.post("/tokens")
@routes.arguments(schemas.NewTokenSchema, as_kwargs=True, example={"name": "scoreboard", "scopes": ["read"]})
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(201, schemas.IssuedTokenSchema)
def make_token(
    name: str, scopes: list[str] | None = None, expires_at: datetime | None = None, key: str | None = None
) -> Response:
    """Make a token

    It can have no scope that yours lacks, and cannot outlast yours.
    """
    wanted, expires_at = scopes or list(_USUAL_SCOPES & caller().scopes), expires_at or caller().expires_at
    _expect_no_stronger(wanted, expires_at)

    def issue() -> Response:
        token = api_tokens.issue_token(caller().user_id, name, wanted, expires_at)
        return _created(_TOKEN.dump(_row_of(token)), token)

    return once(key, issue, secret="token")


@routes.delete("/tokens/<int:token_id>")
@routes.response(204)
def revoke_token(token_id: int) -> None:
    """Revoke this token, or one that is no stronger"""
    for token in api_tokens.tokens_of(caller().user_id):
        if token.id == token_id and token.id != caller().token_id:
            expect_scope("play")
            _expect_no_stronger(token.scopes, token.expires_at)
    api_tokens.revoke_token(caller().user_id, token_id)


@routes.get("/bots")
@routes.arguments(PageQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.BotPageSchema)
def list_bots(after: int, limit: int = MAX_PAGE) -> Page[User]:
    """List your bot accounts"""
    return page_by_id(bot_accounts.bots_of(caller().user_id), after, limit, lambda bot: bot.id)


@routes.post("/bots")
@routes.arguments(schemas.NewBotSchema, as_kwargs=True, example={"name": "Deep Wool"})
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(201, schemas.BotWithTokenSchema)
def make_bot(name: str, key: str | None = None) -> Response:
    """Make an account for a bot, with its token

    It is marked as a bot at every table, and gets no mail. You can play against it.
    """
    return once(key, lambda: _with_new_token(bot_accounts.make_bot(caller().user_id, name)), secret="token")


@routes.post("/bots/<int:bot_id>/token")
@routes.arguments(KeyHeader, location="headers", as_kwargs=True)
@routes.response(201, schemas.BotWithTokenSchema)
def replace_bot_token(bot_id: int, key: str | None = None) -> Response:
    """Give your bot a new token in place of all that it had

    It needs a token that has all your account's scopes and never expires.
    """
    expect_full_token()

    def replace() -> Response:
        bot_accounts.lock_out(caller().user_id, bot_id)
        return _with_new_token(bot_accounts.own_bot(caller().user_id, bot_id))

    return once(key, replace, secret="token")


@routes.delete("/bots/<int:bot_id>")
@routes.response(204)
def delete_bot(bot_id: int) -> None:
    """Delete your bot's account

    Seapost's own bots take its seats. It needs a token that has all your account's scopes and never expires.
    """
    expect_full_token()
    delete_account(bot_id, bot_accounts.own_bot(caller().user_id, bot_id).email)


def _expect_no_stronger(scopes: Collection[str], expires_at: datetime | None) -> None:
    own = caller()
    if lacking := sorted(set(scopes) - own.scopes):
        raise ApiFailure("token_too_weak", f"That token has the `{lacking[0]}` scope, which yours lacks.")
    if own.expires_at and (expires_at is None or expires_at > own.expires_at):
        raise ApiFailure("token_too_weak", f"That token outlasts yours, which expires {own.expires_at.isoformat()}.")


def _with_new_token(bot: User) -> Response:
    scopes = list(_USUAL_SCOPES & caller().scopes)
    return _created(_BOT.dump(bot), api_tokens.issue_token(bot.id, "bot", scopes, caller().expires_at))


def _created(shown: dict[str, object], token: str) -> Response:
    response = jsonify(**shown, token=token)
    response.status_code = 201
    return response


def _row_of(token: str) -> ApiToken:
    return next(row for row in api_tokens.tokens_of(caller().user_id) if row.digest == digest_of(token))

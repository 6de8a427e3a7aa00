"""Who is calling, and whether they may. It is settled before a request's body, query or other headers are read."""

from flask import request

from service.accounts.api_tokens import Caller, caller_with, scopes_of
from service.accounts.bot_accounts import expect_owner_let_in
from service.accounts.models import User
from service.api import limits
from service.api.problems import ApiFailure
from service.base.database import db
from service.base.errors import Unauthorised
from service.games.access import expect_member, has_joined, open_game, visible_game
from service.games.loading import LoadedGame
from service.games.models import Player
from service.scenarios.catalogue import find_scenario, own_upload

_CALLER = "seapost.caller"
_READING = ("GET", "HEAD", "OPTIONS")
_CHANGING = ("PUT", "PATCH", "DELETE")
_JOINING = "moves.join_game"
_ONLY_READS = "moves.post_reading"
_FOR_ANY_TOKEN = "tokens.revoke_token"  # so that one which only reads can end itself


def check_access() -> None:
    found = identify()
    if request.endpoint != _FOR_ANY_TOKEN:
        expect_scope("read" if request.method in _READING or request.endpoint == _ONLY_READS else "play")
    if (game_id := (request.view_args or {}).get("game_id")) and not has_joined(game_id, found.user_id):
        game = visible_game(game_id, found.user_id)
        if request.method not in _READING and request.endpoint != _JOINING:
            expect_member(game, found.user_id)
    if slug := (request.view_args or {}).get("slug"):
        find = own_upload if request.method in _CHANGING else find_scenario
        find(slug, found.user_id)


def identify() -> Caller:
    """Find whose token the request has, and count the request. From then on `caller` knows."""
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise ApiFailure("no_token", "Send your API token as `Authorization: Bearer TOKEN`.")
    try:
        found = caller_with(token.strip())
    except Unauthorised:
        # A good token is never held up by this: behind a proxy, all clients share one address.
        limits.count(limits.BAD_TOKENS, request.remote_addr)
        raise
    limits.count(limits.REQUESTS, found.user_id)
    if found.is_bot:
        expect_owner_let_in(found.user_id)
    request.environ[_CALLER] = found
    return found


def caller() -> Caller:
    found: Caller = request.environ[_CALLER]
    return found


def expect_scope(scope: str) -> None:
    if scope not in caller().scopes:
        raise ApiFailure("missing_scope", f"This needs a token with the `{scope}` scope.")


def expect_full_token() -> None:
    """For what cannot be taken back. A token that was narrowed, to be lent to a program, is not enough."""
    own = caller()
    if own.expires_at or own.scopes != set(scopes_of(db.session.get_one(User, own.user_id))):
        raise ApiFailure("token_too_weak", "This needs a token that has all the account's scopes and never expires.")


def open_to_read(game_id: str) -> tuple[LoadedGame, Player | None]:
    return open_game(game_id, caller().user_id)

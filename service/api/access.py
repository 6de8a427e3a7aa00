"""Who is calling, and whether they may. It is settled before a request's body, query or other headers are read."""

from flask import request

from service.accounts.api_tokens import Caller, caller_with
from service.api.problems import ApiFailure
from service.games.match import find_game, no_such_game
from service.scenarios.catalogue import find_scenario, own_upload

_CALLER = "seapost.caller"
_READING = ("GET", "HEAD", "OPTIONS")
_CHANGING = ("PUT", "PATCH", "DELETE")


def check_access() -> None:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise ApiFailure("no_token", "Send your API token as `Authorization: Bearer TOKEN`.")
    found = caller_with(token.strip())
    scope = "read" if request.method in _READING else "play"
    if scope not in found.scopes:
        raise ApiFailure("missing_scope", f"This needs a token with the `{scope}` scope.")
    game_id = (request.view_args or {}).get("game_id")
    if game_id and not find_game(game_id).shows_to(found.user_id):
        raise no_such_game()
    if slug := (request.view_args or {}).get("slug"):
        find = own_upload if request.method in _CHANGING else find_scenario
        find(slug, found.user_id)
    request.environ[_CALLER] = found


def caller() -> Caller:
    found: Caller = request.environ[_CALLER]
    return found

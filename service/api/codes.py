"""Every error code of the API. A refused move carries the rule's own code instead."""

from typing import NamedTuple


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "malformed_json": Code(400, "The body is not JSON."),
    "bad_request": Code(400, "The request is not sound HTTP."),
    "no_token": Code(401, "There is no bearer token."),
    "bad_token": Code(401, "The token is unknown or revoked."),
    "missing_scope": Code(403, "The token may not do this."),
    "not_your_scenario": Code(403, "Only its owner may change a scenario."),
    "scenario_withheld": Code(403, "A moderator has made the scenario private."),
    "no_such_route": Code(404, "The API has no such path."),
    "no_such_game": Code(404, "The game does not exist, or is not yours."),
    "no_such_scenario": Code(404, "The scenario does not exist, or is someone else's and private."),
    "wrong_method": Code(405, "The path does not take this method."),
    "not_started": Code(409, "There is no board before the game starts."),
    "no_record": Code(409, "The game is not over, or never started."),
    "too_many_scenarios": Code(409, "You have as many scenarios as one account may."),
    "stale_version": Code(412, "`If-Match` does not name the game's version."),
    "too_large": Code(413, "The body is over 1 MB."),
    "invalid_request": Code(422, "A field, parameter or header is wrong; `errors` names each."),
    "idempotency_key_reused": Code(422, "The key was first sent with another request."),
    "unknown_scenario": Code(422, "No scenario that you may see has this slug."),
    "bad_scenario": Code(422, "The scenario or its options are wrong; `problems` names each."),
    "bad_address": Code(422, "An invitation is not to a mail address."),
    "invited_twice": Code(422, "One address would have two seats."),
    "wrong_seat_count": Code(422, "The scenario is not for this many players."),
    "unknown_bot": Code(422, "No bot has this name."),
    "bad_turn_limit": Code(422, "`turn_seconds` is outside what this server allows."),
    "bad_clock": Code(422, "The pace, reserve, trade window or days away are out of bounds."),
    "too_many_invitations": Code(429, "The day's invitations are used up; see `Retry-After`."),
    "too_many_playtests": Code(429, "The hour's playtests are used up; see `Retry-After`."),
    "internal_error": Code(500, "Seapost ran into a fault, and logged it."),
    "not_ready": Code(503, "The database does not answer, or is not migrated."),
}

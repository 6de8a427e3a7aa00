# mypy: allow-untyped-decorators
"""A moderator's acts on games."""

from flask import Response, jsonify, request

from service.api.admin import schemas
from service.api.admin.blueprint import AdminBlueprint, moderator_id
from service.games.history.rewind import RewindPlan
from service.moderation import clocks, inspection, results, rewind, seats, verdicts

routes = AdminBlueprint("admin games", "Act on games. In their own, a moderator has only a host's powers.")

GAME = "/admin/games/<game>"
SEAT = f"{GAME}/seats/<seat>"


@routes.act(f"{GAME}/pause")
def pause_game(game: str, reason: str) -> None:
    """Pause a game and its clocks"""
    clocks.pause_game(moderator_id(), game, reason)


@routes.act(f"{GAME}/resume")
def resume_game(game: str, reason: str) -> None:
    """End a pause"""
    clocks.resume_game(moderator_id(), game, reason)


@routes.act(f"{GAME}/resend", schemas.PromptSchema)
def resend_prompt(game: str, seat: str | None, reason: str) -> None:
    """Send the current prompt or invitation again"""
    clocks.resend_prompt(moderator_id(), game, seat, reason)


@routes.act(f"{SEAT}/time", schemas.TimeSchema)
def add_time(game: str, seat: str, seconds: int, reason: str) -> None:
    """Add time to a seat's open decision"""
    clocks.add_time(moderator_id(), game, seat, seconds, reason)


@routes.act("/admin/time", schemas.TimeForAllSchema, schemas.ProgressSchema)
def add_time_everywhere(seconds: int, reason: str, after: str) -> clocks.TimeAdded:
    """Add time to every open decision of every game in play"""
    # A key makes the request one transaction, which must not lock more than a batch.
    budget = 0 if "Idempotency-Key" in request.headers else clocks.SECONDS_IN_A_CALL
    return clocks.add_time_everywhere(moderator_id(), seconds, reason, after, budget=budget)


@routes.act(f"{SEAT}/forgive")
def forgive_timeout(game: str, seat: str, reason: str) -> None:
    """Forgive a time-out: clear the strikes, refill the reserve, and give back a seat that silence lost"""
    clocks.forgive_timeout(moderator_id(), game, seat, reason)


@routes.act(f"{SEAT}/timeout")
def force_timeout(game: str, seat: str, reason: str) -> None:
    """Let a seat time out now"""
    clocks.force_timeout(moderator_id(), game, seat, reason)


@routes.act(f"{SEAT}/bot")
def hand_seat_to_bot(game: str, seat: str, reason: str) -> None:
    """Hand a seat to a bot"""
    seats.hand_seat_to_bot(moderator_id(), game, seat, reason)


@routes.act(f"{SEAT}/person")
def give_seat_back(game: str, seat: str, reason: str) -> None:
    """Give a seat back to its person"""
    seats.give_seat_back(moderator_id(), game, seat, reason)


@routes.act(f"{SEAT}/substitute", schemas.AddressedSchema)
def invite_substitute(game: str, seat: str, address: str, reason: str) -> None:
    """Invite someone to take a seat over"""
    seats.invite_substitute(moderator_id(), game, seat, address, reason)


@routes.get(f"{GAME}/rewind")
@routes.arguments(schemas.RewindQuery, location="query", as_kwargs=True)
@routes.response(200, schemas.RewindPlanSchema)
def preview_rewind(game: str, seq: int) -> RewindPlan:
    """See what a rewind would take back"""
    return rewind.preview_rewind(moderator_id(), game, seq)


@routes.act(f"{GAME}/rewind", schemas.RewindSchema, schemas.RewindPlanSchema)
def rewind_game(game: str, seq: int, reason: str) -> RewindPlan:
    """Rewind a game, which from then on draws from a new secret"""
    return rewind.rewind_game(moderator_id(), game, seq, reason)


@routes.get(f"{SEAT}/turn-back")
@routes.response(200, schemas.RewindPlanSchema)
def preview_turn_back(game: str, seat: str) -> RewindPlan:
    """See what giving a seat its turn back would take back"""
    return rewind.preview_turn_back(moderator_id(), game, seat)


@routes.act(f"{SEAT}/turn-back", answer=schemas.RewindPlanSchema)
def give_turn_back(game: str, seat: str, reason: str) -> RewindPlan:
    """Rewind to just before a seat's latest time-out, and forgive it"""
    return rewind.give_turn_back(moderator_id(), game, seat, reason)


@routes.act(f"{GAME}/end")
def end_game(game: str, reason: str) -> None:
    """End a game, so that the most points win"""
    rewind.end_game(moderator_id(), game, reason)


@routes.act(f"{GAME}/cancel")
def cancel_game(game: str, reason: str) -> None:
    """End a game or a lobby with no winner"""
    rewind.cancel_game(moderator_id(), game, reason)


@routes.act(f"{GAME}/void")
def void_result(game: str, reason: str) -> None:
    """Void a rated result, and rate the later ones again"""
    results.void_result(moderator_id(), game, reason)


@routes.act(f"{GAME}/hands", answer={"type": "object", "description": "A position, with every hand."})
def look_at_hands(game: str, reason: str) -> Response:
    """Look at every hand, which is logged"""
    return jsonify(inspection.look_at_hands(moderator_id(), game, reason))


@routes.act(f"{GAME}/messages/<int:seq>/hide")
def hide_message(game: str, seq: int, reason: str) -> None:
    """Hide a message from everyone"""
    verdicts.hide_message(moderator_id(), game, seq, reason)


@routes.act(f"{GAME}/messages/<int:seq>/restore")
def restore_message(game: str, seq: int, reason: str) -> None:
    """Show a hidden message again"""
    verdicts.restore_message(moderator_id(), game, seq, reason)

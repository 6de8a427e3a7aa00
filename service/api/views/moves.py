# mypy: allow-untyped-decorators
"""Joining a game and playing it."""

from typing import Any

from flask import Response, jsonify
from marshmallow import RAISE

from service.api.access import caller, open_to_read
from service.api.blueprint import Blueprint
from service.api.etags import game_answer, tagged, versions_seen
from service.api.game_json import caller_wording, show_event, show_game, show_loose_event
from service.api.idempotency import once
from service.api.problems import PROBLEM_JSON, problem
from service.api.schemas.answers import PlayedSchema, ProblemSchema, ReadingSchema, RefusalSchema
from service.api.schemas.requests import JoinSchema, MoveHeaders, PreviewQuery, SubmissionSchema, TextSchema
from service.base.errors import Invalid
from service.games.access import expect_member
from service.games.explaining.answers import answers_to
from service.games.history.log import events_after
from service.games.loading import LoadedGame
from service.games.lobby import open_tables
from service.games.models import Channel, Player
from service.games.play.quick_replies import letter_at
from service.games.play.remarks import on_talk, understood
from service.games.play.submit import Submission, Submitted, read, submit
from service.games.reading.reading import Reading
from service.games.reading.submissions import Prose

routes = Blueprint("moves", "Join a game and play it.")

_may_be_refused = routes.alt_response(
    422,
    schema={"anyOf": [RefusalSchema, ProblemSchema]},
    content_type=PROBLEM_JSON,
    description="A command was refused or could not be read; or the request itself is wrong.",
)


@routes.post("/games/<game_id>/join")
@routes.arguments(JoinSchema, required=False, as_kwargs=True)
@routes.arguments(MoveHeaders, location="headers", as_kwargs=True)
@routes.response(200, PlayedSchema)
@_may_be_refused
def join_game(
    game_id: str, key: str | None = None, if_match: str | None = None, entropy: str | None = None
) -> Response:
    """Take the seat that you were invited to, or an open one"""
    submission = Submission("join", Channel.API, versions_seen(if_match), entropy=entropy)
    return once(key, lambda: _answer(open_tables.join_game(game_id, caller().user_id, submission)))


@routes.post("/games/<game_id>/actions")
@routes.arguments(SubmissionSchema, example={"commands": "roll; end"})
@routes.arguments(PreviewQuery, location="query", as_kwargs=True, unknown=RAISE)  # a misspelt preview must not play
@routes.arguments(MoveHeaders, location="headers", as_kwargs=True)
@routes.response(200, PlayedSchema)
@_may_be_refused
def post_actions(
    body: dict[str, Any], game_id: str, preview: bool, key: str | None = None, if_match: str | None = None
) -> Response:
    """Make moves

    They run in order. If one is refused, all that followed the last reveal, such as a roll, is taken back.
    """
    [commands] = [Prose(body["text"])] if "text" in body else body.values()
    submission = Submission(commands, Channel.API, versions_seen(if_match), preview)
    return once(None if preview else key, lambda: _answer(submit(game_id, caller().user_id, submission), preview))


@routes.post("/games/<game_id>/reading")
@routes.arguments(TextSchema, as_kwargs=True, example={"text": "city on my 6 wood, then I'm done"})
@routes.response(200, ReadingSchema)
def post_reading(game_id: str, text: str) -> dict[str, Any]:
    """Find out how plain words would be read

    It changes nothing and reveals nothing. A letter stands for the suggestion that has it now.
    """
    loaded, _ = open_to_read(game_id)
    player = expect_member(loaded.game, caller().user_id)
    reading, wording = read(loaded, player, Prose(text)), caller_wording(loaded)
    return {
        "commands": [action.command for action in reading.actions],
        "choices": _choices(reading),
        "answer": "\n".join(map(wording.text, answers_to(reading.questions, loaded, player))) or None,
        "doubt": wording.text(reading.refusal.sentence) if reading.refusal else None,
        "talk": reading.talk or None,
    }


def _choices(reading: Reading) -> list[dict[str, Any]]:
    return [
        {"letter": letter_at(position), "commands": [action.command for action in choice]}
        for position, choice in enumerate(reading.choices)
    ]


def _answer(submitted: Submitted, preview: bool = False) -> Response:
    loaded, player, result, last_seq = submitted.loaded, submitted.player, submitted.result, submitted.events_before
    game = show_game(loaded, player, result.previewed)
    wording = caller_wording(loaded)
    notes = [understood(submitted), *(done.note for done in result.applied), *submitted.answers, *on_talk(submitted)]
    outcome = {
        "applied": [done.action.command for done in result.applied],
        "untried": [action.command for action in result.untried],
        "notes": [wording.text(note) for note in notes if note],
        "events": _foreseen_events(submitted) if preview else _events_since(loaded, player, last_seq),
    }
    if refusal := result.refusal:
        outcome |= {"undone": [action.command for action in result.undone]}
        if refusal.code == "unclear":
            outcome |= {"choices": _choices(submitted.reading)}
        response = problem(
            Invalid(
                refusal.code,
                wording.text(refusal.sentence),
                **outcome,
                refused=result.refused and result.refused.command,
                game=game,
            )
        )
        return response if preview else tagged(response, game)
    return jsonify(game | outcome) if preview else game_answer(game, outcome)


def _events_since(loaded: LoadedGame, player: Player, seq: int) -> list[dict[str, Any]]:
    """With what orders did straight afterwards, such as the next seat's roll."""
    count = loaded.last_seq - seq
    return list(map(show_event, events_after(loaded, player, seq, count).items)) if count else []


def _foreseen_events(submitted: Submitted) -> list[dict[str, Any]]:
    events = [event for done in submitted.result.applied for event in done.events]
    return [show_loose_event(event, submitted.loaded.names) for event in events]

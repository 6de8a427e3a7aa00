# mypy: allow-untyped-decorators
"""The review of a game that is over."""

from flask import Response, jsonify

from service.api.access import open_to_read
from service.api.blueprint import Blueprint
from service.api.language import answer_wording
from service.api.schemas.review import PendingReviewSchema, ReviewSchema
from service.games.review.reading import review_for
from service.games.review.sentences import moment_in_words

routes = Blueprint("reviews", "Learn from a game that is over.")

RETRY_SECONDS = 1


@routes.get("/games/<game_id>/review")
@routes.response(200, ReviewSchema)
@routes.alt_response(202, schema=PendingReviewSchema, description="It is being worked out; see `Retry-After`.")
def get_review(game_id: str) -> Response:
    """Get the review of a game that is over

    It has each seat's chance to win over time, the luck of the dice, and your costliest decisions.
    """
    loaded, player = open_to_read(game_id)
    findings = review_for(loaded, player)
    if findings is None:
        pending = jsonify(status="pending")
        pending.status_code, pending.headers["Retry-After"] = 202, str(RETRY_SECONDS)
        return pending
    answer, wording = findings.to_json(), answer_wording(loaded.names)
    for shown, moment in zip(answer["moments"], findings.moments, strict=True):
        shown["text"] = wording.text(moment_in_words(moment))
    return jsonify(answer)

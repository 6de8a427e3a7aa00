"""A review for whoever asks for one. The API and the site both get it here."""

from rules.state.message import Message
from service.base.errors import Conflict, Failure
from service.games.loading import LoadedGame
from service.games.models import Player
from service.games.review.findings import Findings
from service.games.review.queue import ask_for_review, stored_review


class ReviewFailed(Failure):
    status = 500


def review_for(loaded: LoadedGame, reader: Player | None) -> Findings | None:
    """None until it is ready. Asking sets the work going, also for a game from before there were reviews."""
    if not loaded.game.is_over:
        raise Conflict("no_review", Message("The game is not over. Its review comes at the end."))
    if not loaded.has_started:
        raise Conflict("no_review", Message("The game never started."))
    review = stored_review(loaded.game.id, reader)
    if review and review.findings.is_complete:
        return review.findings
    if review and review.failed_at:
        why = Message("The review ran into a fault, which is logged for the operator. Please ask again in two days.")
        raise ReviewFailed("review_failed", why)
    if not (review and review.is_asked_for):
        ask_for_review(loaded.game.id, reader)
    return None

"""A moderator's voiding of a rated result."""

from rules.state.message import Message, in_context, sentences
from service.base.database import transactional
from service.base.errors import Conflict
from service.games.explaining.track_records import track_record_in_words
from service.games.history.track_records import track_record_of
from service.moderation.interventions import intervening
from service.moderation.permissions import begin, tell
from service.ratings.results import result_of, void


@transactional
def void_result(moderator_id: int, game_id: str, reason: str) -> None:
    """The game stays as it was played. It counts for no rating, and in no league."""
    with intervening(begin(moderator_id, reason), "void_result", game_id, even_over=True) as intervention:
        result = result_of(game_id)
        if result is None or result.voided_at:
            raise Conflict("no_rated_result", "This game has no rated result that stands.")
        void(result)
        intervention.announce(in_context("deed", "voided the result"))
        subject = Message("A result is void ({game})", game=intervention.game.title)
        news = Message("A moderator has voided this result, so it changes no rating.")
        for change in result.changes:
            record = track_record_in_words(track_record_of(change.person_id))
            tell(change.person_id, subject, sentences(news, intervention.act.reason_given), record)

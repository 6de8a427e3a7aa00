"""Ratings and reliability, in words."""

from datetime import timedelta

from rules.state.message import Message, plural, sentences
from service.base.wording import percent
from service.games.history.track_records import TrackRecord
from service.games.models import Game
from service.ratings.results import result_of


def rating_change(game: Game, user_id: int) -> Message | None:
    """What a game that is over did to their rating."""
    if not game.rated:
        return None
    result = result_of(game.id)
    if result and result.voided_at:
        return Message("A moderator has voided this result, so it changes no rating.")
    change = next((each for each in result.changes if each.person_id == user_id), None) if result else None
    if change is None:
        return Message("This game does not count for your rating.")
    before, after = change.before.rating, change.after.rating
    if before == after:
        return Message("Your rating stays at {rating}.", rating=str(after))
    difference = f"{after - before:+d}".replace("-", "−")
    return Message(
        "Your rating goes from {before} to {after} ({change}).", before=str(before), after=str(after), change=difference
    )


def track_record_in_words(record: TrackRecord) -> Message:
    if record.rating is None:
        rating = Message("You have no rating yet. It comes with your first rated game.")
    elif record.provisional:
        rating = Message("Your rating is {rating}, and still provisional.", rating=str(record.rating))
    else:
        rating = Message("Your rating is {rating}.", rating=str(record.rating))
    games = plural("You have won {wins} of {count} game.", "You have won {wins} of {count} games.", record.games)
    pace = usual_reply(record)
    return sentences(
        rating,
        games.with_params(wins=record.wins),
        Message("Your reliability is {percent}.", percent=percent(record.reliability)),
        Message("Your usual time to reply: {time}.", time=pace) if pace else None,
    )


def usual_reply(record: TrackRecord) -> timedelta | None:
    if record.reply_seconds is None:
        return None
    unit = next((unit for unit in (3600, 60) if record.reply_seconds >= unit), 1)
    return timedelta(seconds=unit * max(1, round(record.reply_seconds / unit)))

"""Days away, for all of a person's running games at once."""

from datetime import date
from typing import NamedTuple

from service.base.runtime import now
from service.games.models import Channel, Game, Player
from service.games.play.submit import Submission, submit
from service.games.revoking import open_seats


class AwayResult(NamedTuple):
    game: Game
    refusal: str | None


def running_seats(user_id: int) -> list[Player]:
    return [player for player in open_seats(user_id) if player.seat]


def go_away(user_id: int, back_on: date, channel: Channel) -> list[AwayResult]:
    """Each game has its own allowance, so some may refuse while the others agree."""
    return _tell(running_seats(user_id), user_id, Submission(f"away until {back_on.isoformat()}", channel))


def come_back(user_id: int, channel: Channel) -> list[AwayResult]:
    away = [player for player in running_seats(user_id) if player.is_away(now())]
    return _tell(away, user_id, Submission("back", channel))


def _tell(seats: list[Player], user_id: int, submission: Submission) -> list[AwayResult]:
    answers = []
    for game_id in sorted(player.game_id for player in seats):
        done = submit(game_id, user_id, submission)
        answers.append(AwayResult(done.loaded.game, done.result.refusal.message if done.result.refusal else None))
    return answers

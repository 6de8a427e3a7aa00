"""Days away, for all of a person's running games at once."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from rules import Refusal
from service.base.runtime import now
from service.games.listing import running_seats
from service.games.models import Channel, Game, Membership, Player
from service.games.play.submit import Submission, submit


class AwayResult(NamedTuple):
    game: Game
    refusal: Refusal | None


def seats_in_play(user_id: int) -> list[Player]:
    """Also in lobbies, since a game may start while they are away."""
    return [player for player in running_seats(user_id) if player.standing == Membership.JOINED]


def go_away(user_id: int, back_on: date, channel: Channel) -> list[AwayResult]:
    """Each game has its own allowance, so some may refuse while the others agree."""
    return _submit_to(seats_in_play(user_id), user_id, Submission(f"away until {back_on.isoformat()}", channel))


def come_back(user_id: int, channel: Channel) -> list[AwayResult]:
    away = [player for player in seats_in_play(user_id) if player.is_away(now())]
    return _submit_to(away, user_id, Submission("back", channel))


def _submit_to(seats: Iterable[Player], user_id: int, submission: Submission) -> list[AwayResult]:
    submitted = [submit(game_id, user_id, submission) for game_id in [player.game_id for player in seats]]
    return [AwayResult(each.loaded.game, each.result.refusal) for each in submitted]

"""Moderators' actions on a game's clocks: pause, add time, forgive or force a time-out, resend."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import select

from rules.state.message import Message, in_context
from service.base.database import db, transactional
from service.base.errors import Conflict, Invalid
from service.games.events import A_MODERATOR
from service.games.lobby.creation import MAX_TURN_SECONDS
from service.games.models import Game, LeftBy, Membership, PausedBy, Player, Status
from service.games.play import waiting_players
from service.games.play.seats import give_back
from service.games.play.status import pause, resume
from service.games.timeouts.deadlines import time_out
from service.moderation.interventions import Intervention, intervening
from service.moderation.own_games import own_game
from service.moderation.permissions import begin

SECONDS_IN_A_CALL = 10


@dataclass(frozen=True)
class TimeAdded:
    games: int  # that were given time
    next: str | None  # if more are left, call again with this as `after`


@transactional
def pause_game(moderator_id: int, game_id: str, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "pause_game", game_id) as intervention:
        intervention.loaded.expect_started()
        if intervention.game.paused_by in (PausedBy.MODERATOR, PausedBy.FAULT):
            raise Conflict("game_paused", "The game is paused already.")
        pause(intervention.loaded, PausedBy.MODERATOR, Message("its clocks stand still until a moderator resumes it"))
        intervention.announce(in_context("deed", "paused the game"))


@transactional
def resume_game(moderator_id: int, game_id: str, reason: str) -> None:
    """A fault's pause can be ended in one's own game too, or a club with one moderator would be stuck."""
    with intervening(begin(moderator_id, reason), "resume_game", game_id, even_own=True) as intervention:
        if intervention.game.status != Status.PAUSED:
            raise Conflict("not_paused", "The game is not paused.")
        if intervention.is_own and intervention.game.paused_by == PausedBy.MODERATOR:
            raise own_game()
        resume(intervention.loaded, A_MODERATOR)
        intervention.announce(in_context("deed", "resumed the game"))


@transactional
def add_time(moderator_id: int, game_id: str, seat: str, seconds: float, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "add_time", game_id, even_own=True) as intervention:
        _expect_sound(seconds)
        _add_time(intervention, [intervention.seated(seat)], timedelta(seconds=seconds))


def add_time_everywhere(
    moderator_id: int, seconds: float, reason: str, after: str = "", *, budget: float = SECONDS_IN_A_CALL
) -> TimeAdded:
    """To every open decision of every game in play. It locks one game at a time, and stops when `budget` is spent."""
    stop_at, games = time.monotonic() + budget, 0
    while True:
        step = _add_time_to_next(moderator_id, seconds, reason, after)
        games += step.games
        if step.next is None or time.monotonic() >= stop_at:
            return TimeAdded(games, step.next)
        after = step.next


@transactional
def _add_time_to_next(moderator_id: int, seconds: float, reason: str, after: str) -> TimeAdded:
    act = begin(moderator_id, reason)
    _expect_sound(seconds)
    playing = select(Game.id).where(Game.status == Status.PLAYING, Game.id > after).order_by(Game.id)
    game_ids = db.session.scalars(playing.limit(2)).all()
    if not game_ids:
        return TimeAdded(0, None)
    with intervening(act, "add_time_everywhere", game_ids[0], even_own=True, even_over=True) as intervention:
        more, is_own = timedelta(seconds=seconds), intervention.is_own
        players = [each for each in intervention.loaded.people if waiting_players.can_get_time(each)]
        if players := [each for each in players if not is_own or waiting_players.is_within_cap(each, more)]:
            _add_time(intervention, players, more)
    return TimeAdded(1 if intervention.deeds else 0, game_ids[0] if len(game_ids) > 1 else None)


def _add_time(intervention: Intervention, players: Sequence[Player], more: timedelta) -> None:
    for deed in waiting_players.add_time(players, more, by_a_player=intervention.is_own):
        intervention.announce(deed)


def _expect_sound(seconds: float) -> None:
    if not 1 <= seconds <= MAX_TURN_SECONDS:
        most = timedelta(seconds=MAX_TURN_SECONDS)
        raise Invalid("bad_duration", Message("Add from a second to {most} at once.", most=most))


@transactional
def forgive_timeout(moderator_id: int, game_id: str, seat: str, reason: str) -> None:
    """The moves that were made for the seat stand. `give_turn_back` takes those back too."""
    with intervening(begin(moderator_id, reason), "forgive_timeout", game_id) as intervention:
        player = intervention.seated(seat)
        if not player.timeouts:
            raise Conflict("no_timeout", f"{player.name} has no time-out to forgive.")
        forgive(intervention, player)


def forgive(intervention: Intervention, player: Player) -> None:
    """Remove one time-out and all strikes, refill the reserve, and return a seat that was lost by time-outs."""
    player.timeouts, player.strikes = max(player.timeouts - 1, 0), 0
    player.clock = player.clock.with_missed(-1)
    clock, full = player.clock, intervention.game.reserve_seconds
    if clock.reserve is not None:
        player.clock = replace(clock.extended(full - clock.reserve), reserve=full)
    if player.left_by == LeftBy.TIMEOUTS:
        give_back(intervention.loaded, player)
    intervention.announce(in_context("deed", "forgave {name} a time-out", name=player.name))


@transactional
def force_timeout(moderator_id: int, game_id: str, seat: str, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "force_timeout", game_id) as intervention:
        player = intervention.seated(seat)
        if player.clock.due is None:
            raise Conflict("no_clock", f"The clock of {player.name} is not running.")
        intervention.announce(in_context("deed", "ended the wait for {name}", name=player.name))
        time_out(intervention.loaded, player)


@transactional
def resend_prompt(moderator_id: int, game_id: str, seat: str | None, reason: str) -> None:
    """With no seat, to everyone whom the game or its lobby waits for."""
    with intervening(begin(moderator_id, reason), "resend_prompt", game_id, even_own=True) as intervention:
        substitutes = [
            each for each in intervention.game.players if each.replaces and each.standing == Membership.INVITED
        ]
        awaited = [*waiting_players.awaited_people(intervention.loaded), *substitutes]
        players = [intervention.seated(seat)] if seat else awaited
        for deed in waiting_players.nudge(players, by_a_player=intervention.is_own):
            intervention.announce(deed)

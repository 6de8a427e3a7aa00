"""A moderator's acts on a game's time."""

import time
from dataclasses import dataclass, replace

from sqlalchemy import select

from service.base.database import db, transactional
from service.base.errors import Conflict, Invalid
from service.base.wording import duration
from service.delivery.suppressions import suppression_of
from service.games.commands.absence import pause, resume
from service.games.commands.hosting import MOST_TURNS_ADDED, NUDGES
from service.games.lobby.creation import MAX_TURN_SECONDS
from service.games.models import Game, LeftBy, Membership, PausedBy, Player, Status
from service.games.play.notifications import write_to
from service.games.play.seats import give_back
from service.games.timeouts.deadlines import time_out
from service.moderation.interventions import Intervention, intervening
from service.moderation.permissions import begin, own_game

GAMES_IN_A_TRANSACTION = 25
SECONDS_IN_A_CALL = 10


@dataclass(frozen=True)
class Progress:
    games: int  # that were given time
    next: str | None  # if more are left, call again with this as `after`


@transactional
def pause_game(moderator_id: int, game_id: str, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "pause_game", game_id) as intervention:
        intervention.expect_started()
        if intervention.game.paused_by in (PausedBy.MODERATOR, PausedBy.FAULT):
            raise Conflict("game_paused", "The game is paused already.")
        pause(intervention.loaded, PausedBy.MODERATOR, "its clocks stand still until a moderator resumes it")
        intervention.announce("paused the game")


@transactional
def resume_game(moderator_id: int, game_id: str, reason: str) -> None:
    """A fault's pause can be ended in one's own game too, or a club with one moderator would be stuck."""
    with intervening(begin(moderator_id, reason), "resume_game", game_id, even_own=True) as intervention:
        if intervention.game.status != Status.PAUSED:
            raise Conflict("not_paused", "The game is not paused.")
        if intervention.is_own and intervention.game.paused_by == PausedBy.MODERATOR:
            raise own_game()
        resume(intervention.loaded, "A moderator")
        intervention.announce("resumed the game")


@transactional
def add_time(moderator_id: int, game_id: str, seat: str, seconds: float, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "add_time", game_id, even_own=True) as intervention:
        _expect_sound(seconds)
        player = intervention.seated(seat)
        if not _has_a_clock(player):
            raise Conflict("no_clock", "Time can be added only to a seat that has something to decide.")
        if not _extend(intervention, player, seconds):
            limit = f"In a game of your own you can add {MOST_TURNS_ADDED} turn limits to a seat, as a host can."
            raise Conflict("too_much_time", limit)


def add_time_everywhere(
    moderator_id: int, seconds: float, reason: str, after: str = "", *, budget: float = SECONDS_IN_A_CALL
) -> Progress:
    """To every open decision of every game in play. It locks few games at once, and stops when `budget` is spent."""
    stop_at, games = time.monotonic() + budget, 0
    while True:
        batch = _add_time_to_batch(moderator_id, seconds, reason, after)
        games += batch.games
        if batch.next is None or time.monotonic() >= stop_at:
            return Progress(games, batch.next)
        after = batch.next


@transactional
def _add_time_to_batch(moderator_id: int, seconds: float, reason: str, after: str) -> Progress:
    act = begin(moderator_id, reason)
    _expect_sound(seconds)
    playing = select(Game.id).where(Game.status == Status.PLAYING, Game.id > after).order_by(Game.id)
    game_ids, games = db.session.scalars(playing.limit(GAMES_IN_A_TRANSACTION)).all(), 0
    for game_id in game_ids:
        with intervening(act, "add_time_everywhere", game_id, even_own=True, even_over=True) as intervention:
            for player in filter(_has_a_clock, intervention.loaded.people):
                _extend(intervention, player, seconds)
        games += bool(intervention.deeds)
    return Progress(games, game_ids[-1] if len(game_ids) == GAMES_IN_A_TRANSACTION else None)


def _expect_sound(seconds: float) -> None:
    if not 1 <= seconds <= MAX_TURN_SECONDS:
        raise Invalid("bad_duration", f"Add from a second to {duration(MAX_TURN_SECONDS)} at once.")


def _has_a_clock(player: Player) -> bool:
    return player.clock.decision is not None and not player.clock.has_run_out


def _extend(intervention: Intervention, player: Player, seconds: float) -> bool:
    """False where a host could not either."""
    if intervention.is_own:
        if player.added_seconds + seconds > MOST_TURNS_ADDED * intervention.game.turn_seconds:
            return False
        player.added_seconds += seconds
    player.clock = player.clock.extended(seconds)
    intervention.announce(f"gave {player.name} {duration(seconds)} more")
    return True


@transactional
def forgive_timeout(moderator_id: int, game_id: str, seat: str, reason: str) -> None:
    """The moves that were made for the seat stand. `give_turn_back` takes those back too."""
    with intervening(begin(moderator_id, reason), "forgive_timeout", game_id) as intervention:
        player = intervention.seated(seat)
        if not player.timeouts:
            raise Conflict("no_timeout", f"{player.name} has no time-out to forgive.")
        forgive(intervention, player)


def forgive(intervention: Intervention, player: Player) -> None:
    """One time-out less, no strikes, a full reserve, and the seat if silence lost it."""
    player.timeouts, player.strikes = max(player.timeouts - 1, 0), 0
    clock, full = player.clock, intervention.game.reserve_seconds
    if clock.reserve is not None:
        player.clock = replace(clock.extended(full - clock.reserve), reserve=full)
    if player.left_by == LeftBy.TIMEOUTS:
        give_back(intervention.loaded, player)
    intervention.announce(f"forgave {player.name} a time-out")


@transactional
def force_timeout(moderator_id: int, game_id: str, seat: str, reason: str) -> None:
    with intervening(begin(moderator_id, reason), "force_timeout", game_id) as intervention:
        player = intervention.seated(seat)
        if player.clock.due is None:
            raise Conflict("no_clock", f"The clock of {player.name} is not running.")
        intervention.announce(f"ended the wait for {player.name}")
        time_out(intervention.loaded, player)


@transactional
def resend_prompt(moderator_id: int, game_id: str, seat: str | None, reason: str) -> None:
    """With no seat, to everyone whom the game or its lobby waits for."""
    with intervening(begin(moderator_id, reason), "resend_prompt", game_id, even_own=True) as intervention:
        awaited = [each for each in intervention.loaded.people if each.clock.due or each.standing == Membership.INVITED]
        players = [player for player in ([intervention.seated(seat)] if seat else awaited) if player.user]
        if not players:
            raise Conflict("nobody_to_nudge", "There is no person here to write to.")
        reachable = [player for player in players if player.user and not suppression_of(player.user.email)]
        if not reachable:
            raise Conflict("mail_stopped", f"Mail to {players[0].name} is stopped. Lift that, and the prompt goes out.")
        for player in reachable:
            if intervention.is_own and not NUDGES.take(player.id):
                raise Invalid("too_many_requests", f"{player.name} has been nudged {NUDGES.most} times today.")
            write_to(player, "resend")
            intervention.announce(f"sent {player.name} their mail again")

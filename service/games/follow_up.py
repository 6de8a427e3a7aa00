"""What follows any change to a game, in the same transaction: orders, the end, clocks, mail, and the next alarm."""

import rules
from rules.engine.legal import awaited_seats, open_decision
from service.base.database import nudge_after_commit
from service.base.runtime import Job, now
from service.games import notices
from service.games.announcements import Closed
from service.games.commands import Sitting
from service.games.match import Match
from service.games.models import Channel, Player, Status
from service.games.play import carry_out
from service.games.start import start_if_ready
from service.orders.due import due_command

MAX_ORDERS_AT_ONCE = 50  # the worker goes on with a longer chain


def follow_up(match: Match, actor: Sitting | None = None) -> None:
    """Bring everything up to date, and save. `actor` is the person whose submission it was, who knows of it."""
    game = match.game
    if game.status == Status.LOBBY:
        start_if_ready(match)
    orders_remain = game.status == Status.PLAYING and carry_out_orders(match)
    if game.status in (Status.PLAYING, Status.PAUSED):
        _end_if_over(match)
    asked = _set_clocks(match)
    notices.queue_mail(match, asked, actor)
    if game.status == Status.PLAYING and (orders_remain or bot_to_move(match)):
        game.due_at = now()
    else:
        game.due_at = min(filter(None, (player.clock.next_alarm for player in match.players)), default=None)
    if game.due_at and game.due_at <= now():
        nudge_after_commit(Job.GAMES)
    match.save()


def carry_out_orders(match: Match) -> bool:
    """Play what standing orders make due. Returns whether more may be."""
    return all(_carry_out_one_order(match) for _ in range(MAX_ORDERS_AT_ONCE))


def _carry_out_one_order(match: Match) -> bool:
    for seat in awaited_seats(match.state):
        player = match.player_at(seat)
        if player.is_person and (due := due_command(match.view(player))):
            return not carry_out(Sitting(match, player, Channel.ORDER, cause=due.cause), [due.action]).refusal
    return False


def bot_to_move(match: Match) -> Player | None:
    """A bot that owes an answer to an offer, or else one that the game waits for."""
    state = match.state
    offered = [seat for offer in state.offers for seat in offer.open_to if rules.legal_actions(state, seat)]
    players = map(match.player_at, [*offered, *awaited_seats(state)])
    return next((player for player in players if player.bot), None)


def close(match: Match, reason: str) -> None:
    """End a game with no winner."""
    match.announce(Closed(reason))
    match.game.status, match.game.finished_at = Status.ABANDONED, now()


def _end_if_over(match: Match) -> None:
    if match.state.winner:
        match.game.status, match.game.finished_at = Status.FINISHED, now()
    elif not any(player.seat in match.state.in_game for player in match.people):
        close(match, "no person has a seat any more")


def _set_clocks(match: Match) -> list[Player]:
    """Returns the people whose clocks began to run, and who must therefore be told."""
    if not match.has_started:
        return []
    game = match.game
    awaited = awaited_seats(match.state) if game.status == Status.PLAYING else ()
    asked = []
    for player in match.players:
        assert player.seat is not None
        decision = open_decision(match.state, player.seat) if player.is_person and not game.is_over else None
        before = player.clock
        after = before.set_for(decision, running=player.seat in awaited, limit=game.turn_seconds, now=now())
        if after != before:
            player.clock = after
            if after.deadline:
                asked.append(player)
    return asked

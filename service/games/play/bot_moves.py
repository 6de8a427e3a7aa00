"""Moves that are made for a seat: by its bot, or because its time ran out."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import rules
from rules import Action, Event
from rules.engine.legal import awaited_seats, open_decision
from rules.state.seats import Seat
from service.base.thinking import taking_turns, thinking
from service.games.command_set import CommandContext
from service.games.loading import LoadedGame
from service.games.models import Channel, Player
from service.games.play.advisors import advisor_for, informed_advisor
from service.games.play.commit import bot_to_move
from service.games.play.execution import carry_out
from service.games.play.order_moves import carry_out_orders

# These let games take turns; the worker comes back for more.
MAX_MOVES_AT_ONCE = 40
MAX_SECONDS_AT_ONCE = 0.5


class BotMoves(NamedTuple):
    """What the bots would do next, if nothing else happened."""

    head: int | None = None  # the move that they follow
    moves: Sequence[tuple[Seat, Action]] = ()


def choose_bot_moves(loaded: LoadedGame) -> BotMoves:
    """It changes nothing, so that the thinking needs neither the game's lock nor a transaction."""
    with taking_turns(is_heavy=loaded.is_large), thinking():
        return _next_moves(loaded)


def _next_moves(loaded: LoadedGame) -> BotMoves:
    stop_at = time.monotonic() + MAX_SECONDS_AT_ONCE
    state, moves, ahead = loaded.state, list[tuple[Seat, Action]](), list[Event]()
    while not state.winner and len(moves) < MAX_MOVES_AT_ONCE and (player := bot_to_move(loaded, state)):
        assert player.seat is not None
        action = informed_advisor(loaded, player, ahead).choose(rules.view_for(state, player.seat))
        state, events = rules.apply(state, player.seat, action)
        ahead += events
        moves.append((player.seat, action))
        if time.monotonic() > stop_at:
            break
    return BotMoves(loaded.checkpoint.head, moves)


def play_bots(loaded: LoadedGame, chosen: BotMoves) -> None:
    """Stop once a person or an order has moved in between. The game is then still due, and the bots choose anew."""
    head = chosen.head
    for seat, action in chosen.moves:
        carry_out_orders(loaded)
        player = loaded.player_at(seat)
        if loaded.checkpoint.head != head or player is not bot_to_move(loaded) or not loaded.people:
            return
        _move(CommandContext(loaded, player, Channel.BOT), action)
        head = loaded.checkpoint.head


def play_out_decision(loaded: LoadedGame, player: Player) -> None:
    """Make the least harmful moves until the seat's decision is closed, or it must wait for others."""
    assert player.seat is not None
    decision = open_decision(loaded.state, player.seat)
    for _ in range(MAX_MOVES_AT_ONCE):
        if player.seat not in awaited_seats(loaded.state) or open_decision(loaded.state, player.seat) != decision:
            return
        _move(CommandContext(loaded, player, Channel.TIMEOUT), advisor_for(player).least_harm(loaded.view(player)))


def _move(context: CommandContext, action: Action) -> None:
    if refusal := carry_out(context, [action]).refusal:
        raise RuntimeError(f"The advice `{action.type}` was refused: {refusal.code}")

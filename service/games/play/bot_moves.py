"""Moves that are made for a seat: by its bot, or because its time ran out."""

import time

from rules import Action
from rules.engine.legal import awaited_seats, open_decision
from service.games.command_set import CommandContext
from service.games.loading import LoadedGame
from service.games.models import Channel, Player
from service.games.play.advisors import advisor_for
from service.games.play.commit import bot_to_move
from service.games.play.execution import carry_out
from service.games.play.order_moves import carry_out_orders

# These keep the game's lock short; the worker comes back for more.
MAX_MOVES_AT_ONCE = 40
MAX_SECONDS_AT_ONCE = 0.5


def play_bots(loaded: LoadedGame) -> None:
    stop_at = time.monotonic() + MAX_SECONDS_AT_ONCE
    for _ in range(MAX_MOVES_AT_ONCE):
        carry_out_orders(loaded)
        player = bot_to_move(loaded)
        if player is None or not loaded.people:
            return
        _move(CommandContext(loaded, player, Channel.BOT), advisor_for(player).choose(loaded.view(player)))
        if time.monotonic() > stop_at:
            return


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

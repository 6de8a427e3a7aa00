"""Moves that are made for a seat: by its bot, or because its time ran out."""

import time

from rules import Action
from rules.engine.legal import awaited_seats, open_decision
from service.games.advisors import advisor_for
from service.games.commands import Sitting
from service.games.follow_up import bot_to_move
from service.games.match import Match
from service.games.models import Channel, Player
from service.games.play import carry_out
from service.games.standing_orders import carry_out_orders

# These keep the game's lock short; the worker comes back for more.
MAX_MOVES_AT_ONCE = 40
MAX_SECONDS_AT_ONCE = 0.5


def play_bots(match: Match) -> None:
    stop_at = time.monotonic() + MAX_SECONDS_AT_ONCE
    for _ in range(MAX_MOVES_AT_ONCE):
        carry_out_orders(match)
        player = bot_to_move(match)
        if player is None or not match.people:
            return
        _move(Sitting(match, player, Channel.BOT), advisor_for(player).choose(match.view(player)))
        if time.monotonic() > stop_at:
            return


def play_out_decision(match: Match, player: Player) -> None:
    """Make the least harmful moves until the seat's decision is closed, or it must wait for others."""
    assert player.seat is not None
    decision = open_decision(match.state, player.seat)
    for _ in range(MAX_MOVES_AT_ONCE):
        if player.seat not in awaited_seats(match.state) or open_decision(match.state, player.seat) != decision:
            return
        _move(Sitting(match, player, Channel.TIMEOUT), advisor_for(player).least_harm(match.view(player)))


def _move(sitting: Sitting, action: Action) -> None:
    if refusal := carry_out(sitting, [action]).refusal:
        raise RuntimeError(f"The advice `{action.type}` was refused: {refusal.code}")

"""Moves that are made for a seat: by its bot, or because its time ran out."""

import rules
from rules import Action, Advisor
from rules.bots.roster import BEST_BOT
from rules.engine.legal import awaited_seats, open_decision
from service.games.commands import Sitting
from service.games.follow_up import bot_to_move, carry_out_orders
from service.games.match import Match
from service.games.models import Channel, Player
from service.games.play import carry_out

MAX_MOVES_AT_ONCE = 40  # keeps the game's lock short; the worker comes back for more


def advisor_for(player: Player) -> Advisor:
    # Never seeded from the game's secret, which a bot's choices could then betray.
    return rules.BOTS[player.bot or BEST_BOT](rules.SEATS.index(player.seat) if player.seat else 0)


def play_bots(match: Match) -> None:
    for _ in range(MAX_MOVES_AT_ONCE):
        player = bot_to_move(match)
        if player is None:
            return
        _move(Sitting(match, player, Channel.BOT), advisor_for(player).choose(match.view(player)))
        carry_out_orders(match)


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

"""From a full lobby to the first move."""

import rules
from rules.state.chance import lot_of, seed_from
from service.games.announcements import Started
from service.games.match import Match
from service.games.models import Standing, Status


def start_if_ready(match: Match) -> None:
    """Draw the seats and deal the board, from the secret and every player's contribution."""
    players = match.players
    if (
        match.game.open_seats
        or len(players) < match.scenario.players[0]
        or any(player.standing != Standing.JOINED for player in players)
    ):
        return
    contributions = {player: player.contribution or "" for player in players}
    seed = seed_from(bytes.fromhex(match.game.secret), contributions.values())
    players.sort(key=lambda player: lot_of(seed, contributions[player]))
    for player, seat in zip(players, rules.SEATS, strict=False):
        player.seat = seat
    state = rules.new_game(match.scenario, len(players), seed)
    match.game.status = Status.PLAYING
    match.begin(state, Started(state.seats))

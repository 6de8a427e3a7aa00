"""From a full lobby to the first move."""

from zoneinfo import ZoneInfo

import rules
from rules.state.chance import lot_of, seed_from
from service.base.runtime import now
from service.games.events import Away, Started, Unrated
from service.games.history.entrants import rated_among
from service.games.history.tenures import begin_tenure
from service.games.loading import LoadedGame
from service.games.models import Membership, Status


def start_if_ready(loaded: LoadedGame) -> None:
    """Draw the seats and deal the board, from the secret and every player's contribution."""
    players = loaded.players
    if (
        loaded.game.open_seats
        or len(players) < loaded.scenario.players[0]
        or any(player.standing != Membership.JOINED for player in players)
    ):
        return
    if loaded.game.rated and not rated_among(player.user for player in players if player.user):
        loaded.game.rated = False
        loaded.announce(Unrated())
    contributions = {player: player.contribution or "" for player in players}
    seed = seed_from(bytes.fromhex(loaded.game.secret), contributions.values())
    players.sort(key=lambda player: lot_of(seed, contributions[player]))
    for player, seat in zip(players, rules.SEATS, strict=False):
        player.seat = seat
    state = rules.new_game(loaded.scenario, len(players), seed)
    loaded.game.status = Status.PLAYING
    loaded.apply_system_change(state, [Started(state.seats)])
    for player in players:
        begin_tenure(loaded, player)
    for player in players:
        if player.seat and player.user and player.away_until and player.is_away(now()):
            back_on = player.away_until.astimezone(ZoneInfo(player.user.timezone or "UTC")).date()
            loaded.announce(Away(player.seat, back_on.isoformat()))

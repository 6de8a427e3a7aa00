"""Games among people whom Seapost has brought together. They need no invitations, and start at once."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.state.chance import lot_of, seed_from
from service.accounts.models import User
from service.base.tokens import random_name
from service.games.loading import LoadedGame
from service.games.lobby.creation import NewGame, open_lobby, playable_scenario
from service.games.lobby.joining import take_seat
from service.games.models import Game, Pace
from service.games.play.commit import commit_game
from service.games.play.seats import starting_orders


class Entry(NamedTuple):
    user: User
    pace: str = Pace.ASK


def start_matched_game(entries: Sequence[Entry], wanted: NewGame, *, in_this_order: bool = False) -> LoadedGame:
    """Inside a transaction. Unless `in_this_order`, the seats go by lot."""
    loaded = open_lobby([entry.user for entry in entries], wanted, playable_scenario(wanted, None))
    for player, entry in zip(loaded.people, entries, strict=True):
        take_seat(loaded, player, None)
        player.book = starting_orders(entry.pace)
    if in_this_order:
        _draw_until_in_order(loaded.game)
    commit_game(loaded)
    return loaded


def _draw_until_in_order(game: Game) -> None:
    """The seats follow from the contributions, so a record that is verified needs no exception for a schedule."""
    while True:
        contributions = [player.contribution or "" for player in game.players]
        seed = seed_from(bytes.fromhex(game.secret), contributions)
        if contributions == sorted(contributions, key=lambda contribution: lot_of(seed, contribution)):
            return
        game.players[0].contribution = random_name(16)

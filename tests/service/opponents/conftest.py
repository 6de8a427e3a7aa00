import pytest

from service.games.listing import running_game_ids
from service.games.lobby.creation import NewGame, create_game
from service.opponents.seeks.seeking import NewSeek, make_seek
from tests.service.api.client import Client


class Town:
    """People by their names."""

    def __init__(self, app, world):
        self.app, self.world = app, world

    def client(self, name):
        return Client(self.app, self.world.token(self.world.user(name)))

    def seek(self, *names, **terms):
        return [make_seek(self.world.user(name), NewSeek(**terms)) for name in names][-1]

    def games_of(self, name):
        return [self.world.load(game_id) for game_id in running_game_ids(self.world.user(name))]

    def company_of(self, name):
        """The names at each of their tables."""
        return [sorted(player.name for player in loaded.players) for loaded in self.games_of(name)]

    def game(self, host, *guests, **terms):
        invite = [f"{name.lower()}@example.org" for name in guests]
        wanted = NewGame("classic", invite, **{"rated": True, "reserve_seconds": 0, **terms})
        game_id = create_game(self.world.user(host), wanted).game.id
        for guest in guests:
            self.play(game_id, guest, "join")
        return game_id

    def play(self, game_id, name, commands):
        assert self.world.play(game_id, self.world.user(name), commands).refusal is None

    def result(self, winner, *losers, **terms):
        """A rated game that all but one resign."""
        game_id = self.game(winner, *losers, **terms)
        for loser in losers:
            self.play(game_id, loser, "resign")
        return game_id

    def record(self, name):
        return self.client(name).get("me/record").json

    def mail(self, name):
        return self.world.new_mail(f"{name.lower()}@example.org")


@pytest.fixture
def town(app, world):
    return Town(app, world)

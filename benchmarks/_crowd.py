"""Thirty games at once: half for three people who play by REST, half for one by REST, one by mail and a bot."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks._installation import Installation, Person

GAMES_OF_EACH_KIND = 15
REST_MOVES_A_ROUND = 6
# No person proposes a trade, so that a checkout whose replies suggest no trades gets the same play.
_AVOIDED = ("resign", "offer", "accept", "decline")


class Crowd:
    def __init__(self, seapost: Installation) -> None:
        self.seapost = seapost
        people = seapost.add_people([f"player{number}" for number in range(8)])
        self.hosts, self.guests = people[:5], people[5:]  # each guest is in ten games
        self.rest_games: dict[str, list[Person]] = {}
        self.mail_games: dict[str, Person] = {}

    def make_games(self) -> None:
        for number in range(GAMES_OF_EACH_KIND):
            host = self.hosts[number % len(self.hosts)]
            guests = [self.guests[(number + step) % len(self.guests)] for step in range(2)]
            game = host.do("POST", "/games", scenario="new-shores", invite=[guest.address for guest in guests])
            for guest in guests:
                guest.do("POST", f"/games/{game['id']}/join")
            self.rest_games[game["id"]] = [host, *guests]
            game = host.do("POST", "/games", scenario="new-shores", invite=[f"mail{number}@example.org"], bots=1)
            self.mail_games[game["id"]] = host

    def play(self, rounds: int) -> None:
        """A round is six moves of each game by REST, and one reply in each game by mail."""
        with ThreadPoolExecutor(2 * GAMES_OF_EACH_KIND) as pool:
            games = [pool.submit(self._play_by_rest, each, rounds * REST_MOVES_A_ROUND) for each in self.rest_games]
            games += [pool.submit(self._play_by_mail, each, rounds) for each in self.mail_games]
            for game in games:
                game.result()

    def keep_busy(self, game_id: str, enough: threading.Event) -> None:
        """Talk, which needs no turn. Whoever has been shut out is refused, and the others go on."""
        while not enough.wait(1):
            for person in self.rest_games[game_id]:
                person.ask("POST", f"/games/{game_id}/actions", commands="say Still here.")

    def _play_by_rest(self, game_id: str, moves: int) -> None:
        chance = random.Random(0)
        views = [(person, person.do("GET", f"/games/{game_id}")) for person in self.rest_games[game_id]]
        seated, game = {view["you"]: person for person, view in views}, views[0][1]
        for _ in range(moves):
            person = seated[game["waiting"][0]["seat"]]
            if person is not seated[game["you"]]:
                game = person.do("GET", f"/games/{game_id}")
            game = _move(person, game, chance)

    def _play_by_mail(self, game_id: str, replies: int) -> None:
        """The host looks at the game when a mail has come."""
        chance, host = random.Random(0), self.mail_games[game_id]
        while replies:
            _, mail = self.seapost.next_mail(game_id)
            if mail.to == host.address:
                game = host.do("GET", f"/games/{game_id}")
                while any(wait["seat"] == game["you"] for wait in game["waiting"]):
                    game = _move(host, game, chance)
            elif mail.ready_made:
                self.seapost.reply(mail, _without_posts(mail.ready_made[0]))
                replies -= 1


def _without_posts(commands: str) -> str:
    return "; ".join(each for each in commands.split("; ") if not each.startswith("post "))


def _move(person: Person, game: dict[str, Any], chance: random.Random) -> Any:
    commands = [each["command"] for each in game["legal"] if each["type"] not in _AVOIDED]
    return person.do("POST", f"/games/{game['id']}/actions", commands=chance.choice(commands))

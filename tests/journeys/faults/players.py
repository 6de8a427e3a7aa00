"""Players who send a move again until it is acknowledged. Each says a mark of its own, by which it is found later."""

import random
import smtplib
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import requests

from service.accounts.api_tokens import issue_token
from service.accounts.users import add_user
from service.games.lobby.creation import NewGame, create_game
from tests.journeys.harness import PATIENCE, local_session

THREADS = 4
TWICE = 0.25  # the share of acknowledged submissions that are sent once more all the same
POINTS = 24  # so that no game ends while the faults last


class Submission(NamedTuple):
    mark: str
    commands: str
    message_id: str | None = None


def prompts_in(inbox):
    """A refusal may offer only to pass on the talk that fell with it."""
    return [mail for mail in inbox if mail.ready_made and not mail.ready_made[0].startswith("say ")]


class Player:
    def __init__(self, stage, user, game_id, seed):
        self.stage, self.user_id, self.address, self.game_id = stage, user.id, user.email, game_id
        self.chance = random.Random(f"{seed} {user.email}")
        self.acknowledged = []
        self.pending = None
        self._sends_left = 0

    def step(self, may_begin):
        """Whether it got any further."""
        if self.pending is None and may_begin:
            self.pending = self.decide(mark=f"mark {self.user_id}x{len(self.acknowledged)}")
            self._sends_left = 1 + (self.chance.random() < TWICE)
        if self.pending is None or not self.send():
            return False
        if self.pending not in self.acknowledged[-1:]:
            self.acknowledged.append(self.pending)
        self._sends_left -= 1
        if not self._sends_left:
            self.pending = None
        return True


class MailPlayer(Player):
    """Reads nothing but its inbox, and answers the newest mail that asks something."""

    _answered = _reply = None

    def decide(self, mark):
        asking = prompts_in(self.stage.mail_server.inboxes[self.address])
        if not asking or asking[-1] is self._answered:
            return None
        self._answered = asking[-1]
        commands = self._answered.ready_made[0]
        self._reply = self._answered.answer(f"say {mark}\n{commands}")
        return Submission(mark, commands, self._reply["Message-ID"])

    def send(self):
        try:
            with smtplib.SMTP("127.0.0.1", self.chance.choice(self.stage.smtp_ports), "player", PATIENCE) as server:
                server.send_message(self._reply)
        except smtplib.SMTPDataError as error:
            if error.smtp_code != 451:
                raise
            return False
        except (ConnectionError, smtplib.SMTPServerDisconnected):
            return False
        return True


class RestPlayer(Player):
    """Looks at its game when a mail has come, and picks from the legal list."""

    def __init__(self, stage, user, game_id, seed):
        super().__init__(stage, user, game_id, seed)
        self._session = local_session()
        self._session.headers["Authorization"] = f"Bearer {issue_token(user.id, 'faults')}"
        self._idle_at = 0  # how many mails it had when it last found nothing to do

    def decide(self, mark):
        mails = len(self.stage.mail_server.inboxes[self.address])
        if mails == self._idle_at or not (game := self._request("GET", "")):
            return None
        if all(wait["seat"] != game["you"] for wait in game["waiting"]):
            self._idle_at = mails
            return None
        return Submission(mark, self.chance.choice(game["legal"])["command"])

    def send(self):
        body = {"commands": f"say {self.pending.mark}\n{self.pending.commands}"}
        key = self.pending.mark.replace(" ", "-")
        return bool(self._request("POST", "/actions", json=body, headers={"Idempotency-Key": key}))

    def _request(self, method, path, **options):
        url = f"http://127.0.0.1:{self.chance.choice(self.stage.web_ports)}/api/v1/games/{self.game_id}{path}"
        try:
            response = self._session.request(method, url, timeout=PATIENCE, **options)
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            return None
        assert response.status_code in (200, 503), response.text
        return response.json() if response.ok else None


class Crowd:
    """In each game one person plays by REST and one by mail, beside a bot."""

    def __init__(self, stage, games, seed):
        self.players = []
        for number in range(games):
            host, guest = (add_user(f"{way}{number}@example.org", None) for way in ("rest", "mail"))
            wanted = NewGame("new-shores", [guest.email], bots=["random"], options={"points": POINTS})
            game_id = create_game(host.id, wanted).game.id
            self.players += [RestPlayer(stage, host, game_id, seed), MailPlayer(stage, guest, game_id, seed)]
        self._finishing, self._abandoned = threading.Event(), threading.Event()
        self._threads = []

    def count(self, kind=Player):
        """Of the submissions that were acknowledged so far."""
        for thread in self._threads:
            if thread.done():
                thread.result()  # raises what it met
        return sum(len(player.acknowledged) for player in self.players if isinstance(player, kind))

    @contextmanager
    def playing(self):
        """At the end, each player still sends what they had begun to send."""
        with ThreadPoolExecutor(THREADS) as pool:
            self._threads = [pool.submit(self._play, self.players[start::THREADS]) for start in range(THREADS)]
            try:
                yield
                self._finishing.set()
                for thread in self._threads:
                    thread.result(PATIENCE)
            finally:
                self._abandoned.set()

    def _play(self, players):
        while not self._finishing.is_set() or any(player.pending for player in players):
            steps = [player.step(may_begin=not self._finishing.is_set()) for player in players]
            if self._abandoned.wait(0 if any(steps) else 0.1):
                return

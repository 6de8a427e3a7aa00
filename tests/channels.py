"""The three channels behind one interface, so that a test can ask each of them the same question."""

import html
import re

from service.base.database import transactional
from service.delivery.mail_types import Resend
from service.delivery.outbox import queue_mail
from tests.service.api.client import Seat


class ByMail:
    def __init__(self, world):
        self.world = world
        self._mails = {}

    def send(self, game_id, user_id, commands, *, again=False):
        """Returns the words of the answer. With `again`, from the same mail, page or request as before."""
        if not again:
            self._mails[user_id] = self.latest_mail(game_id, user_id)
        answers = self.world.reply(self._mails[user_id], commands)
        if answers and answers[-1].kind == "confirm":
            answers = self.world.reply(answers[-1], "yes")
        return " ".join(answer.text for answer in answers)

    def log(self, game_id, user_id):
        return self.latest_mail(game_id, user_id).text

    def latest_mail(self, game_id, user_id):
        transactional(queue_mail)(Resend(), user_id, game_id, is_answer=True)
        return [mail for mail in self.world.new_mail(user_id) if mail.message["X-Seapost-Game"] == game_id][-1]


class ByApi:
    def __init__(self, world):
        self.world = world
        self._sent = 0

    def send(self, game_id, user_id, commands, *, again=False):
        self._sent += not again
        answer = self._seat(game_id, user_id).play(commands, headers={"Idempotency-Key": str(self._sent)}).json
        return " ".join([*answer.get("notes", ()), answer.get("detail", "")])

    def log(self, game_id, user_id):
        return " ".join(event["text"] for event in self._seat(game_id, user_id).events())

    def _seat(self, game_id, user_id):
        return Seat(self.world.app, self.world.token(user_id), game_id)


class ByWeb:
    def __init__(self, world):
        self.world = world
        self._pages = 0

    def send(self, game_id, user_id, commands, *, again=False):
        self._pages += not again
        form = {"commands": commands, "version": self.world.load(game_id).game.version, "page": self._pages}
        return _words(self.world.browser(user_id).submit(f"/games/{game_id}", sure="yes", **form))

    def log(self, game_id, user_id):
        return _words(self.world.browser(user_id).get(f"/games/{game_id}/log"))


def _words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


CHANNELS = (ByMail, ByApi, ByWeb)

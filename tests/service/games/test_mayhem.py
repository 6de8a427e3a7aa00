"""Players, a host, a moderator and the clock all do whatever they can, in a seeded order, and the game stays sound."""

import logging
import os
import random
import secrets
from datetime import timedelta

import pytest
from sqlalchemy import select

import rules
from rules.engine.legal import awaited_seats
from service.accounts.api_tokens import issue_token
from service.accounts.models import ReplyKey
from service.accounts.restrictions import is_shut_out
from service.base.database import db
from service.delivery.suppressions import suppression_of
from service.games.history.records import record_of
from service.games.models import PausedBy, Status
from service.moderation.models import Sanction
from tests.service.api.client import Client, Seat

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("MAYHEM_GAMES", "4")))
STEPS = 150
PEOPLE = ("Ann", "Bob", "Cleo")
SUBSTITUTES = ("Dan", "Eve")
SCENARIOS = ("new-shores", "fog-islands", "pirate-islands", "forgotten-tribe", "cloth-trade", "six-islands")
STRONG = rules.BOTS["strong"]()

COMMANDS = (
    *("undo", "end", "roll", "board", "help", "resend", "orders", "cancel all", "cancel 1", "games", "revoke"),
    *("auto pass on", "auto roll on", "auto roll off", "auto discard keep 2 ore", "auto gold ore", "end when answered"),
    *("plan buy card", "plan trade 4 wool for 1 ore", "post 1 {resource} for 1 ore", "offer 1 {resource} for 1 ore"),
    *("offer 1 {resource} for 1 grain; end", "accept {offer}", "decline {offer}", "withdraw {offer}"),
    *("away until {day}", "back", "back", "pause", "unpause", "unpause", "leave", "join", "no", "yes", "rematch"),
    *("nudge", "add 1 day", "substitute {guest} for {seat}", "say {seat}, hello", "report {seat} is rude"),
    *("block {seat}", "unblock {seat}", "name Robin", "timezone Tokyo", "quiet 20 to 6", "stop", "resume", "resume"),
)
ACTS = (
    *(("{game}/" + act, {}) for act in ("pause", "resume", "resume", "resume", "resend", "hands")),
    *(("{game}/seats/{seat}/" + act, {}) for act in ("forgive", "timeout", "bot", "person", "person", "turn-back")),
    ("{game}/seats/{seat}/time", {"seconds": 3600}),
    ("{game}/seats/{seat}/substitute", {"address": "eve@example.org"}),
    ("{game}/messages/{seq}/hide", {}),
    ("time", {"seconds": 600}),
    ("people/{person}/mute", {"seconds": 86400}),
    ("people/{person}/suspend", {"seconds": 86400}),
    ("people/{person}/ban", {}),
    *[("sanctions/{sanction}/lift", {})] * 4,
)


class Mayhem:
    def __init__(self, world, seed):
        self.world, self.chance = world, random.Random(seed)
        scenario = SCENARIOS[seed % len(SCENARIOS)]
        bots = ["random"] * (2 if scenario == "six-islands" else 1)
        self.game_id, _ = world.game(*PEOPLE, scenario=scenario, bots=bots, reserve_seconds=3600, weekend_pause=True)
        self.user_ids = [world.user(name) for name in (*PEOPLE, *SUBSTITUTES)]
        self.clients = {each: Seat(world.app, world.token(each), self.game_id) for each in self.user_ids}
        self.browsers = {each: world.browser(each) for each in self.user_ids}
        self.inboxes = {each: [] for each in self.user_ids}
        moderator = world.user("Moderator", admin=True)
        self.desk, self.dashboard = Client(world.app, issue_token(moderator, "desk")), world.browser(moderator)
        self.story = []

    @property
    def loaded(self):
        return self.world.load(self.game_id)

    def step(self):
        deeds = {self.play_well: 40, self.write_anything: 35, self.moderate: 12, self.rewind: 2, self.wait: 8}
        [deed] = self.chance.choices(list(deeds), list(deeds.values()))
        deed()
        db.session.rollback()  # requests have sessions of their own, so read afresh
        for user_id, inbox in self.inboxes.items():
            inbox += self.world.new_mail(user_id)

    def play_well(self):
        loaded = self.loaded
        player = loaded.player_at(self.chance.choice(awaited_seats(loaded.state)))
        if player.user_id:
            self.send(player.user_id, STRONG.suggest(loaded.view(player))[0].commands)

    def write_anything(self):
        typed = "\n".join(self.filled(self.chance.choice(COMMANDS)) for _ in range(self.chance.choice((1, 1, 2))))
        self.send(self.chance.choice(self.user_ids), typed)

    def send(self, user_id, typed):
        channel = self.chance.choice(("mail", "api", "web"))
        self.story.append(f"{user_id} by {channel}: {typed!r}")
        if channel == "api":
            self.expect_no_fault(self.clients[user_id].play(typed))
        elif channel == "web":
            self.expect_no_fault(self.browsers[user_id].submit(f"/games/{self.game_id}", commands=typed, sure="yes"))
        elif inbox := self.inboxes[user_id]:
            self.world.deliver(self.chance.choice([*inbox[-4:], *inbox[-1:] * 8]).answer(typed))

    def moderate(self):
        path, body = self.chance.choice(ACTS)
        self.act(self.filled(path), **body)

    def rewind(self):
        self.act(f"games/{self.game_id}/rewind", seq=max(1, self.loaded.last_seq - self.chance.randrange(30)))

    def act(self, path, **body):
        answer = self.desk.post(f"admin/{path}", {"reason": "A test.", **body})
        self.story.append(f"moderator: {path} {body} {answer.status_code}")
        self.expect_no_fault(answer)

    def wait(self):
        hours = self.chance.choice((1, 13, 40, 100))
        self.story.append(f"{hours} hours pass")
        self.world.wait(hours=hours)

    def filled(self, template):
        loaded, choice = self.loaded, self.chance.choice
        return template.format(
            game=f"games/{self.game_id}",
            seat=choice(loaded.state.seats),
            seq=max(1, loaded.last_seq - self.chance.randrange(5)),
            person=choice(self.user_ids),
            sanction=db.session.scalar(select(Sanction.id).filter_by(lifted_at=None).order_by(Sanction.id.desc())) or 1,
            guest=f"{choice(SUBSTITUTES).lower()}@example.org",
            resource=choice(("wood", "brick", "wool")),
            offer=loaded.state.offers_made,
            day=(self.world.now + timedelta(days=choice((1, 3)))).date(),
        )

    def expect_no_fault(self, answer):
        assert answer.status_code < 500, answer.text

    def expect_sound(self):
        loaded = self.loaded
        assert loaded.game.paused_by != PausedBy.FAULT
        if loaded.game.status == Status.PLAYING:
            assert loaded.game.due_at > self.world.now, "nothing would ever wake the game"
            for player in map(loaded.player_at, awaited_seats(loaded.state)):
                assert player.is_person and player.deadline > self.world.now
                self.expect_prompt(player)

    def expect_prompt(self, player):
        if not (suppression_of(player.user.email) or is_shut_out(player.user)):
            keys = select(ReplyKey.decision).filter_by(user_id=player.user_id, game_id=self.game_id, revoked_at=None)
            if player.clock.decision not in db.session.scalars(keys).all():
                pytest.fail(f"{player.user_id} has no mail to answer")

    def expect_pages_open(self):
        for browser in self.browsers.values():
            for path in ("/", f"/games/{self.game_id}", f"/games/{self.game_id}/moves", "/settings/export"):
                self.expect_no_fault(browser.get(path))
        for path in ("", "/audit", "/mail", "/mail/in", "/reports", f"/games/{self.game_id}"):
            self.expect_no_fault(self.dashboard.get(f"/admin{path}"))


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_everyone_does_no_game_breaks_or_stalls_and_its_record_verifies(world, seed, caplog, monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", random.Random(seed).randbytes)  # so that a seed fixes the dice too
    mayhem = Mayhem(world, seed)
    try:
        for step in range(STEPS):
            if mayhem.loaded.game.is_over:
                break
            mayhem.step()
            mayhem.expect_sound()
            if step % 50 == 49:
                mayhem.expect_pages_open()
    finally:
        print(*mayhem.story, sep="\n")

    leaver = mayhem.chance.choice(mayhem.user_ids)
    mayhem.expect_no_fault(mayhem.clients[leaver].request("DELETE", "me", json={"confirm": world.address(leaver)}))
    mayhem.act(f"games/{mayhem.game_id}/end")
    world.work()
    mayhem.expect_pages_open()
    assert rules.verify(record_of(mayhem.loaded)) == []
    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []

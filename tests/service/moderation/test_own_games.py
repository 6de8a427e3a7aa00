"""A moderator plays, and a table-mate reports her. The walks take the app's route map, so they cover new routes."""

import itertools
import re

import pytest
from sqlalchemy import select

import rules
from service.accounts.bot_accounts import make_bot
from service.base.database import db
from service.delivery.inbox import IncomingMail
from service.delivery.outbox import OutgoingMail
from service.games.lobby.creation import NewGame, create_game
from service.moderation import inspection, people, rewind, sanctions, verdicts
from service.moderation.lists.mail import incoming_mail, outgoing_mail
from service.moderation.lists.overview import work_list
from service.moderation.lists.reports import list_reports
from service.moderation.models import Report
from service.moderation.reporting import file_report, find_target
from service.scenarios.uploads import upload_scenario
from tests.service.moderation.club import Club, audit_log, refused
from tests.service.web.admin.club import bounce
from tests.service.web.admin.test_access import PLACEHOLDER
from tests.world import COVE, fresh_mail

SECRET = "xyzzy"  # in all that she must not read
TRACES = (
    SECRET,
    "your report is",
    "a report waits",
    "resolve_report",
    "dismiss_report",
    "dismiss report",
    "read_letter",
)
HOSTS_POWERS = {"add_time", "resend_prompt", "invite_substitute"}
NOT_ABOUT_ONE_GAME = {"add_time_everywhere", "set_role"}


def ids_of(model, *which):
    db.session.rollback()
    return db.session.scalars(select(model.id).where(*which).order_by(model.id)).all()


class Quarrel(Club):
    """Blue is a moderator. Red has reported her in each way there is, and another moderator has acted."""

    def __init__(self, world):
        super().__init__(world)
        self.me, white = world.user(self.player("blue").name, admin=True), self.seats["white"]
        self.seq = self.say("white", f"rude {SECRET}")
        self.slug = upload_scenario(self.red, rules.read_scenario(COVE), "public").slug
        prompt = world.new_mail(self.red)[-1]
        world.reply(prompt, f"report the moderator cheats {SECRET}")
        world.reply(prompt, f"report blue {SECRET}")
        asking = world.write(prompt.to, f"report {world.address(self.me)} {SECRET}", subject=SECRET)[-1]
        world.reply(asking, "yes")
        file_report(self.red, find_target(self.red, self.game, self.seq), SECRET)
        *closed, _ = self.reports = ids_of(Report)
        assert len(closed) == 3
        for report in closed:
            verdicts.dismiss_report(self.moderator, report, SECRET)
        verdicts.hide_message(self.moderator, self.game, self.seq, "An insult.")
        world.work()
        inspection.read_outgoing(self.moderator, ids_of(OutgoingMail, OutgoingMail.user_id == self.red)[-1], SECRET)
        for user_id in (self.red, self.me):
            people.add_note(self.moderator, user_id, SECRET)
        bounce(world, self.red, f"550 {SECRET}")
        self.suspension = sanctions.suspend(self.moderator, white, 3600, SECRET).id
        world.work()

    def requests(self, prefix):
        """Every route, for each thing of the quarrel that its address can name."""
        letters = ids_of(OutgoingMail, OutgoingMail.user_id == self.red)
        arrivals = ids_of(IncomingMail)
        things = {
            "game": [self.game],
            "seat": ["red", "white"],
            "seq": [self.seq],
            "person user": [self.red, self.seats["white"], self.me],
            "report": self.reports,
            "sanction": [self.suspension],
            "scenario": [self.slug],
            "letter": letters,
            "arrival": arrivals,
            "mail": [*arrivals, *letters[-4:]],
        }
        values = {name: each for names, each in things.items() for name in names.split()}
        for rule in self.world.app.url_map.iter_rules():
            if re.match(rf"{prefix}(/|\.|$)", rule.rule):
                choices = [
                    re.findall(r"[\w-]+", options) if converter == "any" else values[name.removesuffix("_id")]
                    for converter, options, name in PLACEHOLDER.findall(rule.rule)
                ]
                for method, chosen in itertools.product(rule.methods & {"GET", "POST"}, itertools.product(*choices)):
                    yield method, PLACEHOLDER.sub("{}", rule.rule).format(*chosen)

    def walk(self, user_id, channel, methods=("GET", "POST")):
        """Every answer, by its request. What reads comes first, so that no act changes what there is to read."""
        browser, headers = self.world.browser(user_id), {"Authorization": f"Bearer {self.world.token(user_id)}"}
        token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get("/settings").text)[1]
        fields = {"reason": "Because.", "words": "Hm.", "seconds": 60, "role": "moderator", "seq": 4}
        fields["address"] = self.world.address(self.red)
        answers = {}
        for method, path in sorted(self.requests(channel)):
            if method not in methods:
                continue
            if channel == "/admin":
                form = {**fields, "confirm": "on", "csrf_token": token} if method == "POST" else None
                answer = browser.open(method, f"{path}?state=&address={fields['address']}", data=form)
            else:
                self.world.now += self.world.now.resolution * 200_000  # under the rate limit
                answer = self.call(browser, method, path, headers, fields)
            assert answer.status_code < 500 and answer.status_code not in (400, 401, 429), (method, path)
            answers[method, path] = answer.text.lower()
        return answers

    @staticmethod
    def call(browser, method, path, headers, fields):
        """With just the fields that the route takes."""
        if method == "GET":
            return browser.get(f"{path}?seq=4" if path.endswith("rewind") else path, headers=headers)
        endings = {"time": "seconds", "suspend": "seconds", "role": "role", "rewind": "seq", "substitute": "address"}
        names = ["reason", "address" if path.endswith("suppressions/lift") else endings.get(path.rpartition("/")[2])]
        body = {name: fields[name] for name in (["words"] if path.endswith("notes") else names) if name}
        answer = browser.open(method, path, headers=headers, json=body)
        assert answer.status_code != 422, (path, answer.text)
        return answer


def traces_in(answers):
    return {(*request, trace) for request, text in answers.items() for trace in TRACES if trace in text}


@pytest.mark.parametrize("channel", ["/admin", "/api/v1/admin"])
def test_no_route_gives_a_moderator_power_in_or_sight_of_her_own_game(world, channel):
    quarrel = Quarrel(world)
    assert traces_in(quarrel.walk(quarrel.me, channel)) == set()
    acts = {entry.act for entry in audit_log() if entry.actor_id == quarrel.me}
    assert "add_time" in acts and acts <= HOSTS_POWERS | NOT_ABOUT_ONE_GAME


def test_the_same_walk_shows_it_all_to_another_moderator(world):
    quarrel = Quarrel(world)
    found = traces_in(quarrel.walk(quarrel.admin, "/api/v1/admin", ["GET"]))
    lists = {path.rpartition("/")[2] for _, path, _ in found}
    assert lists >= {"overview", "reports", "letters", "arrivals", "audit", "audit.csv", "notes", "sanctions"}


def test_who_reported_her_stays_hidden_when_the_game_is_over(world):
    quarrel = Quarrel(world)
    rewind.cancel_game(quarrel.moderator, quarrel.game, "Enough.")
    browser = world.browser(quarrel.me)
    for path in ("reports?state=", "mail", "mail/in", "audit.csv?act=dismiss_report", "audit.csv?act=read_letter"):
        assert traces_in({(path,): browser.get(f"/admin/{path}").text.lower()}) == set()
    sanctions.warn(quarrel.me, quarrel.red, "For another game.")


def test_she_moderates_all_other_games(world):
    club = Club(world)
    world.game("Mo", "Dan")
    report = file_report(club.blue, find_target(club.blue, club.game, seat="red"), "Rude.").id
    assert [row.id for row in list_reports(club.moderator).items] == [report]
    assert outgoing_mail(club.moderator, game_id=club.game).items
    sanctions.mute(club.moderator, club.red, 60, "Rude.")
    verdicts.resolve_report(club.moderator, report, "Muted.")


def test_the_owner_of_a_bot_at_her_table_is_a_table_mate(world):
    ada, bob = world.user("Ada", admin=True), world.user("Bob")
    game = create_game(make_bot(bob, "Robby").id, NewGame("cove", ["ada@example.org"], source=COVE)).game.id
    sanctions.warn(ada, bob, "An invitation shields no one.")
    world.play(game, ada, "join")
    refused("own_game", sanctions.mute, ada, bob, None, "Because.")


def test_a_report_that_no_moderator_may_take_waits_and_its_reporter_is_told(world):
    ada = world.user("Ada", admin=True)
    game_id, _ = world.game("Ada", "Bob")
    bob, waits = world.user("Bob"), "waits until there is one who can"
    assert waits in " ".join(world.reply(world.new_mail(bob)[-1], "report this is unfair")[-1].text.split())
    assert waits in world.browser(bob).submit(f"/report?game={game_id}", words="Unfair.").text
    headers = {"Authorization": f"Bearer {world.token(bob)}"}
    filed = world.browser().open("POST", "/api/v1/reports", headers=headers, json={"game": game_id})
    assert filed.json["has_a_moderator"] is False
    assert "report" not in " ".join(mail.text for mail in world.new_mail(ada)).lower()
    assert work_list(ada).reports.count == 0

    assert work_list(world.user("Olga", admin=True)).reports.count == 3
    assert waits not in world.browser(bob).submit(f"/report?game={game_id}", words="Again.").text


def test_a_strangers_mail_is_closed_only_if_it_quotes_her_game_and_before_she_gives_a_reason(world):
    ada = world.user("Ada", admin=True)
    world.game("Ada", "Bob")
    prompt, desk = world.new_mail(world.user("Bob"))[-1], world.browser(ada)
    world.deliver(fresh_mail("eve@example.net", "How do I join?", "A question"))
    world.deliver(fresh_mail("eve@example.net", prompt.text, SECRET))
    quoting, question = incoming_mail(ada).items

    assert "How do I join?" in desk.submit(f"/admin/mail/in/{question.id}/body", reason="To answer.").text
    assert desk.get(f"/admin/mail/in/{quoting.id}/body").status_code == 403
    page = desk.get("/admin/mail/in").text
    assert f"/{question.id}/body" in page and f"/{quoting.id}/body" not in page and SECRET not in page


def test_no_form_asks_for_a_reason_that_the_rule_would_refuse(world):
    quarrel = Quarrel(world)
    game, desk = f"games/{quarrel.game}", world.browser(quarrel.me)
    forms = [f"{game}/pause", f"{game}/hands", f"{game}/seats/red/time-out", f"people/{quarrel.red}/mute"]
    forms += [f"people/sanctions/{quarrel.suspension}/lift", f"mail/stops/lift?address={world.address(quarrel.red)}"]
    assert {desk.get(f"/admin/{form}").status_code for form in forms} == {403}

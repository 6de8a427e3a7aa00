import pytest
from sqlalchemy import select

import rules
from service.accounts.blocks import blocked_by
from service.accounts.restrictions import may_sit_with
from service.base.database import db
from service.games.lobby.creation import NewGame, create_game
from service.moderation import verdicts
from service.moderation.models import Report
from service.moderation.reporting import find_target
from service.scenarios.uploads import upload_scenario
from tests.service.moderation.club import Club, refused
from tests.world import COVE


@pytest.fixture
def club(world):
    return Club(world)


def reports():
    db.session.rollback()
    return db.session.scalars(select(Report).order_by(Report.id)).all()


def test_a_message_is_reported_on_the_web_and_hidden_and_the_reporter_hears_back(club, world):
    seq = club.say("red", "<b>You oaf</b>")
    browser, url = world.browser(club.blue), f"/report?game={club.game}&seq={seq}"
    assert "&lt;b&gt;You oaf" in browser.get(url).text
    for _ in range(2):
        assert browser.submit(url, follow_redirects=False, words="Rude.").status_code == 303
    [report] = reports()
    assert (report.accused_id, report.quote, report.words) == (club.red, "<b>You oaf</b>", "Rude.")
    verdicts.hide_message(club.moderator, club.game, seq, "An insult.")
    verdicts.resolve_report(club.moderator, report.id, "It is gone.")
    mail = club.mail(club.blue)
    assert "It is gone." in mail and "oaf" not in mail + club.log("blue") + browser.get(url).text
    assert "A report waits" in world.new_mail(club.moderator)[0].subject
    refused("report_closed", verdicts.dismiss_report, club.moderator, report.id, "Twice.")
    verdicts.restore_message(club.moderator, club.game, seq, "A joke, they say.")
    assert "oaf" in club.log()


def test_no_one_reports_what_they_cannot_see(club, world):
    seq, stranger = club.say("red", "hello"), world.user("Eve")
    refused("no_such_game", find_target, stranger, club.game, seq)
    private = upload_scenario(club.red, rules.read_scenario(COVE)).slug
    browser = world.browser(club.blue)
    for query in (f"scenario={private}", *(f"game={club.game}&{rest}" for rest in ("seq=1", "seq=x", "seat=pink"))):
        assert browser.get(f"/report?{query}").status_code == 404
    assert browser.get("/report").status_code == 422


def test_reports_by_mail_are_read_as_people_write_them(club, world):
    seq, name, prompt = club.say("red", "oaf"), club.player("red").name, world.new_mail(club.blue)[-1]
    meant = {
        "Report red: insults": ("player", "insults"),
        f"Hello,\n\nreport {name.upper()} is cheating": ("player", "is cheating"),
        f"report message {seq} rude": ("message", "rude"),
        f"report message from {name}, very rude": ("message", "very rude"),
        "report someone here keeps insulting me": ("game", "someone here keeps insulting me"),
    }
    for typed in meant:
        assert "with the moderators" in " ".join(world.reply(prompt, typed)[-1].text.split())
    assert [(report.subject, report.words) for report in reports()] == list(meant.values())
    assert "report" not in club.log("red").lower()


def test_prose_reports_and_blocks_nothing_and_stops_no_move(club, world):
    prose = ["Report attached", "Report this email as spam", "Report"]
    asked = world.new_mail(club.red)[-1]
    [asked] = world.reply(asked, "Block blue or he wins")
    world.reply(asked, "\n".join(["Report is on your desk", "roll", "Block C, Quay Road", *prose, "Reports", "Black"]))
    assert club.loaded.state.this_turn.dice and not reports() and not blocked_by(club.red)


def test_a_scenario_is_reported_to_seaposts_own_address_and_unpublished(club, world):
    slug = upload_scenario(club.red, rules.read_scenario(COVE), "public").slug
    asking = world.write(world.address(club.blue), f"report scenario {slug} a rude name")[-1]
    assert not reports()
    world.reply(asking, "yes")
    assert [(report.scenario_slug, report.accused_id) for report in reports()] == [(slug, club.red)]
    verdicts.unpublish_scenario(club.moderator, slug, "Its name.")
    refused("no_such_scenario", find_target, club.blue, None, None, None, slug)
    assert "Its name." in club.mail(club.red)


def test_a_block_keeps_out_talk_invitations_and_open_tables_until_it_ends(club, world):
    world.reply(world.new_mail(club.blue)[-1], "Block red.")
    club.say("red", "Blue, you oaf")
    assert not world.new_mail(club.blue)
    club.play("blue", "resend")
    assert "oaf" not in club.mail(club.blue) + club.log("blue") and "oaf" in club.log("white")
    refused("cannot_invite", create_game, club.red, NewGame("classic", [world.address(club.blue)], ["random"]))
    assert not may_sit_with(club.red, [club.blue]) and not may_sit_with(club.blue, [club.red])
    assert club.play("blue", f"unblock {club.player('red').name}").refusal is None
    assert may_sit_with(club.red, [club.blue]) and "oaf" in club.log("blue")


def test_blocks_are_made_and_ended_on_the_web(club, world):
    browser = world.browser(club.blue)
    browser.submit(f"/report?game={club.game}&seat=red", follow_redirects=False, only_block="on")
    assert f'value="{club.red}"' in browser.get("/settings/blocked").text and not reports()
    assert "You block nobody" in browser.submit("/settings/blocked", person=club.red).text

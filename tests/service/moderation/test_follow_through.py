"""What an act leaves behind: on the work list, in mail, and on the pages of those whom it concerns."""

import html

import pytest

import rules
from service.base.database import db
from service.base.runtime import settings
from service.mail.incoming.receive import store_mail
from service.moderation import clocks, people, sanctions, seats, verdicts
from service.moderation.lists.overview import work_list
from service.moderation.lists.people import profile_of
from service.moderation.reporting import file_report, find_target
from service.scenarios.catalogue import any_upload
from service.scenarios.uploads import upload_scenario
from tests.service.moderation.club import Club
from tests.world import COVE


@pytest.fixture
def club(world):
    return Club(world)


@pytest.fixture
def desk(club, world):
    return world.browser(club.admin)


@pytest.fixture
def slug(club):
    return upload_scenario(club.red, rules.read_scenario(COVE), "public").slug


def troubles(club):
    club.world.work()
    return [game.trouble for game in work_list(club.moderator).games.first]


def test_a_moderators_invitation_names_no_host_and_no_address(club, world):
    host = club.loaded.host
    seat = "blue" if host.seat == "red" else "red"
    seats.invite_substitute(club.moderator, club.game, seat, "sub@example.org", "Vanished.")
    clocks.resend_prompt(club.moderator, club.game, None, "No answer.")
    mails = world.new_mail("sub@example.org")
    assert [mail.subject for mail in mails] == ["A moderator invites you to a game of Seafarers"] * 2
    assert not any(address in mail.text for mail in mails for address in (host.user.email, "mo@example.org"))


def test_a_game_that_a_moderator_paused_is_on_the_work_list_until_it_is_resumed(club):
    clocks.pause_game(club.moderator, club.game, "A quarrel.")
    assert troubles(club) == ["Paused by a moderator."]
    clocks.resume_game(club.moderator, club.game, "Settled.")
    assert troubles(club) == []


@pytest.mark.parametrize("settled_by", ["another substitute", "its holder"])
def test_a_seat_is_on_the_work_list_until_a_person_has_it(club, world, settled_by):
    seats.invite_substitute(club.moderator, club.game, "blue", "sub@example.org", "Vanished.")
    assert troubles(club) == ["Sub has not yet answered the invitation to take over blue."]
    world.play(club.game, world.user("Sub"), "no")
    assert troubles(club) == ["Sub will not take over blue, which still needs a substitute."]
    if settled_by == "its holder":
        seats.give_seat_back(club.moderator, club.game, "blue", "Found.")
    else:
        seats.invite_substitute(club.moderator, club.game, "blue", "eve@example.org", "Vanished.")
        world.play(club.game, world.user("Eve"), "join")
    assert troubles(club) == []


def test_a_suspension_is_no_game_left(club):
    sanctions.suspend(club.moderator, club.blue, 3600, "Cool off.")
    club.play("white", "leave")
    assert [profile_of(club.moderator, club.seats[seat]).reliability.left for seat in ("blue", "white")] == [0, 1]


def test_a_suspended_player_reads_why_they_are_shut_out(club, world):
    browser = world.browser(club.blue)
    sanctions.suspend(club.moderator, club.blue, 3600, "Cool off.")
    for path in ("/", "/settings", f"/games/{club.game}"):
        assert "has suspended this account until" in browser.get(path, follow_redirects=True).text
    world.wait(hours=1)
    assert "suspended this account" not in browser.get("/settings").text


def test_the_form_that_lifts_a_sanction_names_the_person_and_the_kind(club, desk):
    mute = sanctions.mute(club.moderator, club.blue, None, "Insults.").id
    page = desk.get(f"/admin/people/sanctions/{mute}/lift").text
    assert f"The mute of {club.player('blue').name}" in page and "Insults." in page and "seats" not in page


def test_a_demoted_moderator_stays_in_the_audit_filter(club, desk):
    sanctions.warn(club.moderator, club.blue, "Slow.")
    people.set_role(club.admin, club.moderator, "player", "Retired.")
    assert ">Mo</option>" in desk.get("/admin/audit").text


def test_the_alert_links_to_the_report(club, world):
    report = file_report(club.blue, find_target(club.blue, club.game), "Rude.")
    assert f"{settings().url}/admin/reports/{report.id}" in club.mail(club.moderator)


def test_a_reported_scenario_that_was_made_private_can_still_be_judged(club, desk, slug):
    report = file_report(club.blue, find_target(club.blue, scenario=slug), "Rude.").id
    any_upload(slug).visibility = "private"
    db.session.commit()
    page = desk.get(f"/admin/reports/{report}").text
    assert f'href="/scenarios/{slug}' not in page and "desert" in page and "Unpublish the scenario" in page


def test_the_author_of_an_unpublished_scenario_is_told(club, world, slug):
    verdicts.unpublish_scenario(club.moderator, slug, "Its name.")
    assert "A moderator has made your scenario Cove private" in club.mail(club.red)
    assert "A moderator has" in world.browser(club.red).get(f"/scenarios/{slug}").text


def test_refused_mail_shows_its_subject_and_the_cause_in_words(club, world, desk):
    prompt = world.new_mail(club.red)[-1]
    refusal = world.reply(prompt, "end")[-1]
    world.write(prompt.to, "Lovely weather", subject="About Sunday")
    incoming = html.unescape(desk.get("/admin/mail/in?state=refused").text)
    assert f"Re: {prompt.subject}" in incoming and "A command was refused: roll first." in incoming
    assert "About Sunday" in incoming and "It held no command that works outside a game." in incoming
    assert refusal.subject in html.unescape(desk.get("/admin/mail").text)


def test_the_subject_of_a_reply_shows_no_card(club, world, desk):
    world.load_dice(club.game, 2)
    receipt = world.reply(world.new_mail(club.red)[-1], "roll")[-1]
    world.reply(receipt, "buy")
    assert receipt.subject not in html.unescape(desk.get("/admin/mail/in").text + desk.get("/admin/mail").text)


NESTED = b"".join(b"Content-Type: message/rfc822\n\n" for _ in range(1000))


@pytest.mark.parametrize(
    "rest",
    [NESTED, b"Subject: \xff\x00 =?nothing?b?!?=\n\n\xff", b"Subject: =?utf-8?b?a?=\n\n"],
    ids=["nested", "no text", "bad base64"],
)
def test_a_malformed_mail_breaks_neither_the_log_nor_its_own_page(club, world, rest):
    desk = world.browser(club.appoint(club.blue))
    store_mail(b"From: eve@example.net\n" + rest, "eve@example.net", "play@seapost.localhost", "smtp")
    assert "eve@example.net" in desk.get("/admin/mail/in").text
    assert desk.submit("/admin/mail/in/1/body", reason="To see.").status_code == 200

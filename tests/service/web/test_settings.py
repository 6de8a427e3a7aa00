import re

import pytest

from service.accounts.api_tokens import caller_with, tokens_of
from service.accounts.users import user_at
from service.delivery.suppressions import suppression_of

PROFILE = {"name": "Robin", "timezone": "prague", "quiet_from": 23, "quiet_until": 7}


@pytest.fixture
def browser(world):
    return world.browser(world.user("Alice"))


def alice():
    return user_at("alice@example.org")


def test_a_new_name_reaches_running_games(world, browser):
    game_id, _ = world.game("Alice", "Bob")
    browser.submit("/settings/profile", **PROFILE)
    assert (alice().timezone, alice().quiet_hours) == ("Europe/Prague", (23, 7))
    assert set(world.load(game_id).names.values()) == {"Robin", "Bob"}


def test_one_wrong_field_saves_nothing_and_keeps_what_was_typed(browser):
    page = browser.submit("/settings/profile", **PROFILE | {"timezone": "Atlantis"})
    assert page.status_code == 422 and 'value="Robin"' in page.text and alice().name == "Alice"


def test_mail_is_chosen_stopped_and_resumed(browser):
    browser.submit("/settings/mail", turns="on", offers="on")
    assert alice().unwanted_mail == ["reminders", "talk"]
    assert "Send me mail again" in browser.submit("/settings/mail/stop").text
    browser.submit("/settings/mail/resume")
    assert suppression_of("alice@example.org") is None


def test_a_second_address_is_asked_to_confirm_and_can_be_removed(world, browser):
    assert "not confirmed yet" in browser.submit("/settings/addresses", address="Work@example.org").text
    assert [mail.kind for mail in world.new_mail("work@example.org")] == ["confirm"]
    assert "no longer count" in browser.submit("/settings/addresses/remove", second="work@example.org").text
    assert "work@example.org" not in browser.get("/settings").text


def test_days_away_count_in_each_game_that_allows_them(world, browser):
    game_ids = [world.game("Alice", "Bob", away_days=days)[0] for days in (14, 2)]

    def away():
        return [world.load(each).player_for(alice().id).is_away(world.now) for each in game_ids]

    assert "2 days away left" in browser.submit("/settings/away", back_on="2027-01-12").text
    assert away() == [True, False]
    browser.submit("/settings/back")
    assert away() == [False, False]


def test_a_token_is_made_once_shown_once_and_revoked(browser):
    form = {"stamp": "a", "token_name": "My bot", "scopes": ["read"], "days": 30}
    caller = caller_with(re.search(r"seapost_\w{40}", browser.submit("/settings/tokens", **form).text)[0])
    assert caller.scopes == {"read"} and caller.expires_at
    assert "seapost_" not in browser.submit("/settings/tokens", **form).text
    browser.submit(f"/settings/tokens/{caller.token_id}/revoke")
    assert not tokens_of(alice().id)


def test_signing_out_everywhere_reaches_other_browsers(world, browser):
    other = world.browser(alice().id)
    browser.submit("/settings/signout")
    assert other.get("/settings").status_code == 303


def test_data_is_exported_and_the_account_deleted(browser):
    assert browser.get("/settings/export").json["account"]["name"] == "Alice"
    assert browser.submit("/settings/delete", confirmation="no").status_code == 422
    assert "account is deleted" in browser.submit("/settings/delete", confirmation="alice@example.org").text
    assert alice() is None


def test_an_emptied_time_zone_is_forgotten(browser):
    browser.submit("/settings/profile", **PROFILE)
    page = browser.submit("/settings/profile", **PROFILE | {"timezone": " "})
    assert alice().timezone is None and 'name="timezone" value="Europe' not in page.text


def test_a_nudge_does_not_claim_to_have_mailed_a_stopped_address(world):
    game_id, seats = world.game("Alice", "Bob")
    host = world.load(game_id).host
    other = "blue" if host.seat == "red" else "red"
    world.browser(seats[other]).submit("/settings/mail/stop")
    assert world.play(game_id, host.user_id, f"nudge {other}").refusal.code == "mail_stopped"
    assert not any("mail again" in each.text for each in world.log(game_id))

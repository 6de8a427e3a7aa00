import re

import pytest
from sqlalchemy import select

from service.accounts.first_admin import first_admin_link
from service.accounts.users import user_at
from service.base.database import db
from service.delivery.outbox import OutgoingMail


def mailed_link(world, browser, **form):
    browser.submit("/signin", email="Alice@example.org", **form)
    (mail,) = world.new_mail("alice@example.org")
    return re.search(r"http\S+/signin/\w+", mail.text)[0]


def is_signed_in(browser):
    return "Sign out" in browser.get("/signin").text


def test_opening_a_link_neither_acts_nor_uses_it_up_and_its_button_works_once(world):
    world.user("Alice")
    browser, thief = world.browser(), world.browser()
    link = mailed_link(world, browser)
    assert [browser.get(link).status_code for _ in range(2)] == [200, 200]
    assert not is_signed_in(browser)
    cookie = browser.open("POST", link).headers["Set-Cookie"]
    assert is_signed_in(browser) and "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert thief.open("POST", link).status_code == 401 and not is_signed_in(thief)


def test_a_link_lasts_an_hour_and_is_not_kept_with_the_mail(world):
    world.user("Alice")
    browser = world.browser()
    link = mailed_link(world, browser)
    letter = db.session.scalars(select(OutgoingMail)).one()
    assert link.rpartition("/")[2] not in f"{letter.text} {letter.data}"
    world.wait(minutes=61)
    assert browser.open("POST", link).status_code == 401


@pytest.mark.parametrize(("then", "reached"), [("/settings", "/settings"), ("//evil.example", "/"), ("/\\evil", "/")])
def test_a_sign_in_leads_only_to_a_page_of_this_site(world, then, reached):
    world.user("Alice")
    browser = world.browser()
    assert browser.open("POST", mailed_link(world, browser, then=then)).location == reached


def test_a_stranger_gets_the_same_page_and_no_mail(world):
    assert "Look in your mail" in world.browser().submit("/signin", email="eve@example.org").text
    assert world.new_mail("eve@example.org") == [] and user_at("eve@example.org") is None


def test_a_form_without_its_token_does_nothing(world):
    browser = world.browser(world.user("Alice"))
    assert browser.open("POST", "/signout").status_code == 400 and is_signed_in(browser)
    browser.submit("/signout")
    assert not is_signed_in(browser)


def test_the_printed_link_makes_one_first_administrator(world):
    link, browser = first_admin_link(), world.browser()
    assert browser.get(link + "x").status_code == 401
    browser.open("POST", link, data={"email": "root@example.org"})
    assert is_signed_in(browser) and user_at("root@example.org").role == "admin"
    assert first_admin_link() is None
    assert world.browser().open("POST", link, data={"email": "eve@example.org"}).status_code == 401


def test_an_unknown_address_gets_a_helpful_page_under_the_strict_policy(world):
    page = world.browser().get("/nowhere")
    assert page.status_code == 404 and "no such page" in page.text
    assert "script-src 'self'" in page.headers["Content-Security-Policy"]

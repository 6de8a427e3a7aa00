"""The language of a page: the visitor's choice, or else their browser's."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import request

from rules.state.message import Wording
from rules.state.seats import Seat
from service.accounts.language_choice import would_follow_browser
from service.base.accepted_language import accepted_language
from service.base.languages import ENGLISH, LANGUAGES
from service.base.runtime import settings
from service.base.wording import wording_in
from service.profile.preferences import note_browser_language
from service.web.site.visitor import visitor

LANGUAGE_COOKIE = "language"  # what was chosen in this browser, so that it holds while signed out


class PageReader(NamedTuple):
    language: str
    zone: str | None

    def wording(self, names: Mapping[Seat, str] | None, viewer: Seat | None) -> Wording:
        return wording_in(self.language, self.zone, names, viewer)


def browser_language() -> str | None:
    chosen = request.cookies.get(LANGUAGE_COOKIE)
    return chosen if chosen in LANGUAGES else accepted_language()


def page_reader() -> PageReader:
    user = visitor()
    if user is None:
        return PageReader(browser_language() or settings().language, None)
    if request.blueprint == "admin":
        return PageReader(ENGLISH, user.timezone)
    return PageReader(user.reads if user.has_chosen_language else browser_language() or user.reads, user.timezone)


def let_mail_follow_browser() -> None:
    language = browser_language()
    if language and (user := visitor()) and would_follow_browser(user, language):
        note_browser_language(user.id, language)

"""The kind of blueprint that every page is on, so that none can forget its protection."""

from flask import Blueprint, Response, current_app, request

from rules.state.message import Message
from service.base.errors import NotFound
from service.web.site.errors import error_page
from service.web.site.language import let_mail_follow_browser
from service.web.site.visitor import member

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Pages(Blueprint):
    """Its pages are for members unless it is `public`. Every POST needs the CSRF token."""

    def __init__(
        self, name: str, *, url_prefix: str | None = None, public: bool = False, needs_csrf_token: bool = True
    ) -> None:
        super().__init__(name, __name__, url_prefix=url_prefix)
        if not public:
            self.before_request(_expect_member)
        if needs_csrf_token:
            self.before_request(_expect_csrf_token)
        self.before_request(_expect_plain_text)
        self.before_request(let_mail_follow_browser)
        self.after_request(with_safe_headers)
        self.register_error_handler(Exception, error_page)


def _expect_member() -> None:
    member()


def _expect_csrf_token() -> None:
    current_app.extensions["csrf"].protect()


def _expect_plain_text() -> None:
    texts = (request.path, *(text for _, values in request.values.lists() for text in values))
    if any("\x00" in text for text in texts):  # PostgreSQL cannot even look for it
        raise NotFound("not_found", Message("The address or the form holds a character that no text can have."))


def with_safe_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response

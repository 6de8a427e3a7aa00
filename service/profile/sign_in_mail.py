"""Mailing a sign-in link."""

from datetime import timedelta

from service.accounts.language_choice import assume_language
from service.accounts.sign_ins import store_link
from service.accounts.users import find_or_make_user, user_at
from service.base.addresses import plain_address
from service.base.database import transactional
from service.base.rate_limits import RateLimit
from service.base.runtime import settings
from service.base.tokens import derived_name
from service.delivery.mail_types import SignInMail
from service.delivery.outbox import OutgoingMail, queue_mail

LINK_LASTS = timedelta(hours=1)
LINKS_TO_AN_ADDRESS = RateLimit("sign-in links to", most=5, per=timedelta(hours=1))
LINKS_FROM_A_CLIENT = RateLimit("sign-in links from", most=30, per=timedelta(hours=1))


@transactional
def mail_link(typed_address: str, client: str, then: str | None, language: str | None = None) -> None:
    """The caller never learns whether the address has an account, or whether a mail went."""
    address = plain_address(typed_address)
    if not LINKS_FROM_A_CLIENT.take(client):
        return
    user = user_at(address) or (find_or_make_user(address) if settings().open_signup else None)
    if user and not user.banned_at and LINKS_TO_AN_ADDRESS.take(user.id):
        assume_language(user, language)
        store_link(user.id, link_token_of(queue_mail(SignInMail(), user.id, is_answer=True)), LINK_LASTS, then)


def link_token_of(mail: OutgoingMail) -> str:
    return derived_name("sign-in", mail.token)

"""Which language a person reads. Their choice beats their first clear reply, that their browser, and that a host."""

from service.accounts.models import LanguageSource, User
from service.base.languages import language_named


def choose_language(user: User, typed: str) -> None:
    user.language, user.language_source = language_named(typed), LanguageSource.CHOICE


def follow_reply(user: User, language: str | None) -> None:
    """`language` is None for a reply that is not clearly in one."""
    if language and user.language_source not in (LanguageSource.REPLY, LanguageSource.CHOICE):
        user.language, user.language_source = language, LanguageSource.REPLY


def would_follow_browser(user: User, language: str) -> bool:
    return user.language != language and user.language_source not in (LanguageSource.REPLY, LanguageSource.CHOICE)


def follow_browser(user: User, language: str) -> None:
    if would_follow_browser(user, language):
        user.language, user.language_source = language, LanguageSource.BROWSER


def assume_language(user: User, language: str | None) -> None:
    """On another's word, so only for someone who has none yet."""
    if language and user.language is None:
        user.language, user.language_source = language, LanguageSource.INVITATION

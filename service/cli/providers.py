"""The servers of common mail providers."""

from typing import NamedTuple


class Provider(NamedTuple):
    name: str
    smtp: str  # a URL without the user and password
    imap: str
    takes_plus: bool  # where in doubt, no: the key in the subject works everywhere
    advice: str = ""
    name_only_at: tuple[str, ...] = ()  # the servers whose user name is the address without its domain


_APP_PASSWORD = "Make an app password in the account's security settings."
_SWITCH_ON = "Switch on access by IMAP in the mailbox's settings first."

_KNOWN = {
    "gmail.com googlemail.com": Provider(
        "Gmail",
        "smtps://smtp.gmail.com:465",
        "imaps://imap.gmail.com:993",
        True,
        "Turn on 2-Step Verification, then make an app password at https://myaccount.google.com/apppasswords.",
    ),
    "fastmail.com fastmail.fm": Provider(
        "Fastmail", "smtps://smtp.fastmail.com:465", "imaps://imap.fastmail.com:993", True, _APP_PASSWORD
    ),
    "icloud.com me.com mac.com": Provider(
        "iCloud",
        "smtp+starttls://smtp.mail.me.com:587",
        "imaps://imap.mail.me.com:993",
        True,
        _APP_PASSWORD,
        name_only_at=("imap",),
    ),
    "yahoo.com yahoo.co.uk yahoo.de yahoo.fr ymail.com": Provider(
        "Yahoo", "smtps://smtp.mail.yahoo.com:465", "imaps://imap.mail.yahoo.com:993", False, _APP_PASSWORD
    ),
    "aol.com": Provider("AOL", "smtps://smtp.aol.com:465", "imaps://imap.aol.com:993", False, _APP_PASSWORD),
    "gmx.com gmx.us gmx.co.uk": Provider(
        "GMX", "smtp+starttls://mail.gmx.com:587", "imaps://imap.gmx.com:993", False, _SWITCH_ON
    ),
    "gmx.net gmx.de gmx.at gmx.ch": Provider(
        "GMX", "smtp+starttls://mail.gmx.net:587", "imaps://imap.gmx.net:993", False, _SWITCH_ON
    ),
    "web.de": Provider(
        "WEB.DE",
        "smtp+starttls://smtp.web.de:587",
        "imaps://imap.web.de:993",
        False,
        _SWITCH_ON,
        name_only_at=("smtp", "imap"),
    ),
    "mailbox.org": Provider("mailbox.org", "smtps://smtp.mailbox.org:465", "imaps://imap.mailbox.org:993", False),
    "posteo.de posteo.net": Provider("Posteo", "smtps://posteo.de:465", "imaps://posteo.de:993", True),
    "seznam.cz email.cz post.cz": Provider(
        "Seznam.cz",
        "smtps://smtp.seznam.cz:465",
        "imaps://imap.seznam.cz:993",
        False,
        "With two-factor authentication on, set an application password there. Otherwise use the account's own.",
    ),
}

_NO_PASSWORDS = ("outlook", "hotmail", "live", "msn")
_NO_IMAP = ("proton.me", "protonmail.com", "pm.me", "tuta.com", "tutanota.com", "hey.com")


def provider_of(domain: str) -> Provider | None:
    return next((provider for domains, provider in _KNOWN.items() if domain in domains.split()), None)


def obstacle_at(domain: str) -> str | None:
    name, _, ending = domain.partition(".")
    if name in _NO_PASSWORDS and (ending in ("com", "co.uk") or len(ending) == 2):
        return "Microsoft's mailboxes let programs sign in only by OAuth, which Seapost does not speak."
    if domain in _NO_IMAP:
        return f"{domain} has no IMAP server that a password opens."
    return None

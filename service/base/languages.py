"""The languages that Seapost speaks: English, and one for each catalogue."""

from pathlib import Path

from babel import Locale

from rules.state.message import Listing, Message
from service.base.errors import Invalid

ENGLISH = "en"
CATALOGUES = Path(__file__).parent.parent / "locales"
LANGUAGES = (ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.po")))


def own_name(language: str) -> str:
    """`čeština`, `Deutsch`."""
    return Locale.parse(language).get_display_name() or language


def language_named(typed: str) -> str:
    """From its code, which may have a region, or its name in any of our languages."""
    name = typed.strip(" .!\"'").casefold()
    for language in LANGUAGES:
        names = (Locale.parse(language).get_display_name(other) or language for other in LANGUAGES)
        if name.replace("_", "-").partition("-")[0] == language or name in map(str.casefold, names):
            return language
    known = Listing([f"{language} ({own_name(language)})" for language in LANGUAGES], "or", len(LANGUAGES))
    raise Invalid(
        "unknown_language",
        Message("Seapost does not speak “{typed}”. Choose {languages}.", typed=typed[:40], languages=known),
    )

"""Offering the other languages to someone who may not read this one."""

from rules.state.message import Message
from service.base.languages import ENGLISH, LANGUAGES
from service.base.wording import wording_in

# Translators: name your own language in place of English. The reader may understand nothing else in the mail.
_OFFER = Message("Would you rather read English? Reply with `{command}`.")


def offers_of_other_languages(language: str) -> list[str]:
    """Finished lines, each in the language that it offers. A language that has no such line yet is left out."""
    wordings = [wording_in(other) for other in LANGUAGES if other != language]
    return [
        wording.text(_OFFER.with_params(command=wording.command(f"language {wording.language}")))
        for wording in wordings
        if wording.language == ENGLISH or wording.translations.template(_OFFER)
    ]

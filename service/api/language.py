"""Words in answers are English, unless the request has `Accept-Language`. The account's own language is for mail."""

from collections.abc import Mapping

from rules.state.message import Wording
from rules.state.seats import Seat
from service.base.accepted_language import accepted_language
from service.base.languages import ENGLISH
from service.base.wording import wording_in


def answer_language() -> str:
    return accepted_language() or ENGLISH


def answer_wording(names: Mapping[Seat, str] | None = None) -> Wording:
    """In English it is the rules' own, whose times programs may be reading."""
    language = answer_language()
    return Wording(names) if language == ENGLISH else wording_in(language, names=names)

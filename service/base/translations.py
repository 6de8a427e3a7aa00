"""A language's catalogue. Its `.po` file is read when first needed, so there is no compiled copy to go stale."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from gettext import c2py

from babel.messages import Catalog
from babel.messages.pofile import read_po

from rules.state.message import Message
from service.base.languages import CATALOGUES, ENGLISH

_NEXT_FORM = re.compile(r" \| ([a-z]{3,}): ")


@dataclass(frozen=True)
class Translations:
    language: str
    entries: Mapping[tuple[str | None, str], Sequence[str]]  # by context and id, a text for each plural
    plural_index: Callable[[int], int]

    def template(self, message: Message, form: str = "") -> str | None:
        """None if it is not translated. A grammatical form that the translation lacks gives its plain one."""
        texts = self.entries.get((message.context, message.id))
        if texts is None:
            return None
        count = message.params["count"] if message.plural else 1
        index = self.plural_index(count) if isinstance(count, int) else -1
        forms = forms_of(texts[min(index, len(texts) - 1)])
        return forms.get(form, forms[""])


NO_TRANSLATIONS = Translations(ENGLISH, {}, lambda count: 0)


def forms_of(text: str) -> dict[str, str]:
    """`vlna | acc: vlnu` has the plain form, whose name is empty, and `acc`."""
    plain, *others = _NEXT_FORM.split(text)
    return {"": plain, **dict(zip(others[::2], others[1::2], strict=True))}


def read_catalogue(language: str) -> Catalog:
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def as_texts(one_or_many: str | Sequence[str] | None) -> tuple[str, ...]:
    """Babel gives an id or a translation as a string, or as a sequence if it has plurals."""
    return (one_or_many,) if isinstance(one_or_many, str) else tuple(one_or_many or ("",))


def translations_in(catalogue: Catalog) -> Translations:
    entries = {
        (entry.context, as_texts(entry.id)[0]): as_texts(entry.string)
        for entry in catalogue
        if entry.id and not entry.fuzzy and all(as_texts(entry.string))
    }
    return Translations(str(catalogue.locale), entries, c2py(catalogue.plural_expr))


@cache
def translations_of(language: str) -> Translations:
    return NO_TRANSLATIONS if language == ENGLISH else translations_in(read_catalogue(language))

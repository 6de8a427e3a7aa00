"""What would keep a translation from working."""

import re
from collections.abc import Collection, Iterator
from string import Formatter

from babel.messages import Catalog
from babel.messages import Message as Entry

from service.base.translations import as_texts, forms_of
from service.mail.marker import MARKER, MARKERS

_COMMAND = re.compile("`([^`]*)`")


def problems_in(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    forms = forms_in(catalogue)
    for wanted in filter(lambda entry: entry.id, template):
        english = as_texts(wanted.id)[0]
        for problem in problems_of(catalogue.get(english, wanted.context), wanted, catalogue.num_plurals, forms):
            yield f"{english!r}: {problem}"


def forms_in(catalogue: Catalog) -> set[str]:
    return {form for entry in catalogue if entry.id for text in as_texts(entry.string) for form in forms_of(text)}


def problems_of(entry: Entry | None, wanted: Entry, plurals: int, forms: Collection[str]) -> Iterator[str]:
    if entry is None or as_texts(entry.id) != as_texts(wanted.id):
        yield "it is missing. Run `make translations`."
    elif not all(texts := as_texts(entry.string)):
        yield "it is not translated."
    elif entry.fuzzy:
        yield "it is marked as fuzzy."
    elif wanted.pluralizable and len(texts) != plurals:
        yield f"it needs {plurals} plurals."
    elif wanted.id == MARKER and texts[0] not in MARKERS:
        yield "service/mail/marker.py does not list this line."
    else:
        for text in (form for each in texts for form in forms_of(each).values()):
            yield from _placeholder_problems(text, wanted, forms)
            if _commands(text) != _commands(as_texts(wanted.id)[-1]) or text.count("`") % 2:
                yield "what stands in backticks must stay as it is in English."


def _placeholder_problems(text: str, wanted: Entry, forms: Collection[str]) -> Iterator[str]:
    english = {placeholder for each in as_texts(wanted.id) for placeholder in _placeholders(each)}
    try:
        used = _placeholders(text)
    except ValueError as error:
        yield f"its braces are wrong: {error}."
        return
    names, used_names = {name for name, _ in english}, [name for name, _ in used]
    optional = {"count"} if wanted.pluralizable else set()  # "one card" may do without its number
    for name in sorted(names - optional - set(used_names)):
        yield f"{{{name}}} is left out."
    for name, spec in used:
        if name not in names | optional:
            yield f"there is no {{{name}}}."
        elif (name, spec) not in english and (spec not in forms or any(each for same, each in english if same == name)):
            yield f"{{{name}:{spec}}} is neither as in English, nor a form that some translation has."
    if {"link", "end_link"} <= set(used_names) and used_names.index("link") > used_names.index("end_link"):
        yield "{end_link} comes before {link}."


def _placeholders(text: str) -> list[tuple[str, str]]:
    return [
        (f"{name}!{conversion}" if conversion else name, spec or "")
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    ]


def _commands(text: str) -> set[str]:
    return set(_COMMAND.findall(text))

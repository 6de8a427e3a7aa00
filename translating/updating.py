"""Bringing a catalogue up to date with the messages."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from service.base.translations import as_texts

_STEADY_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class _SteadyCatalog(Catalog):
    """With no dates or versions in its header, which would differ on every branch."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in _STEADY_HEADERS]


def update(catalogue: Catalog, template: Catalog) -> None:
    """A message whose English has changed a little keeps its translation, marked as fuzzy."""
    catalogue.update(template)
    for entry in catalogue:
        if not any(as_texts(entry.string)):
            entry.flags.discard("fuzzy")


def write(catalogue: Catalog, path: Path) -> None:
    """Sorted, unwrapped and with no line numbers, so that branches merge."""
    steady = _SteadyCatalog(catalogue.locale, header_comment="# Seapost. See docs/languages.md.", fuzzy=False)
    for entry in sorted(catalogue, key=lambda entry: (as_texts(entry.id), entry.context or "")):
        if entry.id:
            entry.flags &= {"fuzzy"}
            steady[entry.id] = entry
    with path.open("wb") as file:
        write_po(file, steady, width=0, include_lineno=False)

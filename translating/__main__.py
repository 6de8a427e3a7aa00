"""`python -m translating update`, `check` and `add`."""

import click
from babel import UnknownLocaleError
from babel.messages import Catalog

from service.base.languages import CATALOGUES, LANGUAGES
from service.base.translations import read_catalogue, translations_in
from translating import updating
from translating.checks import problems_in
from translating.extraction import extract

_MOST_SHOWN = 40
_TRANSLATED = LANGUAGES[1:]
_languages = click.argument("languages", nargs=-1, type=click.Choice(_TRANSLATED))


@click.group()
def main() -> None:
    """Look after the catalogues in service/locales."""


@main.command()
@_languages
def update(languages: tuple[str, ...]) -> None:
    """Extract the messages, update the catalogues, and compile each as the server will."""
    template = _extracted()
    for language in languages or _TRANSLATED:
        _update(read_catalogue(language), template)


@main.command()
@click.argument("language")
def add(language: str) -> None:
    """Begin the catalogue of a new language, given by its code."""
    if language in LANGUAGES:
        raise click.ClickException(f"Seapost has {language} already.")
    try:
        catalogue = Catalog(language)
    except (ValueError, UnknownLocaleError):
        catalogue = Catalog()
    if catalogue.locale is None or catalogue.locale.language != language:
        raise click.ClickException(f"{language} is not the code of a language, such as fr.")
    _update(catalogue, _extracted())


@main.command()
@_languages
def check(languages: tuple[str, ...]) -> None:
    """Fail if a message is missing, untranslated or fuzzy, or its translation cannot work."""
    template = _extracted()
    problems = [
        f"{language}: {problem}"
        for language in languages or _TRANSLATED
        for problem in problems_in(read_catalogue(language), template)
    ]
    if problems:
        raise click.ClickException("\n".join([f"Problems: {len(problems)}", *problems[:_MOST_SHOWN]]))
    click.echo(f"All {len(template)} messages are translated.")


def _extracted() -> Catalog:
    try:
        return extract()
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def _update(catalogue: Catalog, template: Catalog) -> None:
    language = str(catalogue.locale)
    updating.update(catalogue, template)
    updating.write(catalogue, CATALOGUES / f"{language}.po")
    compiled = translations_in(read_catalogue(language))
    click.echo(f"{language}: {len(compiled.entries)} of {len(template)} messages are translated.")


if __name__ == "__main__":
    main()

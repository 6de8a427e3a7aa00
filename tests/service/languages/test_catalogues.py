import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from service.base.languages import LANGUAGES
from service.base.translations import read_catalogue
from service.mail.marker import MARKER, MARKERS
from translating import updating
from translating.checks import problems_in
from translating.extraction import extract

ENGLISH = "{seat} has until {time:short} for {cards}. Write `undo`."
SOUND = "{seat}: {cards:acc} do {time:short}. Napiš `undo`."


def problems_with(translation, english=ENGLISH, **options):
    template, catalogue = Catalog(), Catalog("cs")
    template.add(english)
    catalogue.add("wool", "vlna | acc: vlnu")
    if translation is not None:
        catalogue.add(english, translation, **options)
    return " ".join(problems_in(catalogue, template))


def test_a_sound_translation_passes():
    assert problems_with(SOUND) == ""
    assert problems_with(("karta", "{count} karty", "{count} karet"), ("{count} card", "{count} cards")) == ""


@pytest.mark.parametrize(
    ("translation", "problem"),
    [
        (None, "missing"),
        ("", "not translated"),
        (SOUND.replace("{seat}", ""), "{seat} is left out"),
        (SOUND + "{set}", "no {set}"),
        (SOUND + "{seat.name}", "no {seat.name}"),
        (SOUND + "{", "braces"),
        (SOUND.replace(":acc", ":akk"), "{cards:akk}"),
        (SOUND.replace(":short", ""), "{time:}"),
        (SOUND.replace("undo", "zpět"), "backticks"),
        (SOUND + " | gen: {cards}", "left out"),
    ],
)
def test_a_translation_that_cannot_work_is_named(translation, problem):
    assert problem in problems_with(translation)


def test_so_are_a_fuzzy_one_too_few_plurals_and_an_unlisted_marker():
    assert "fuzzy" in problems_with(SOUND, flags=["fuzzy"])
    assert "3 plurals" in problems_with(("karta", "karty"), ("card", "cards"))
    assert "marker.py" in problems_with("Piš sem.", MARKER)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_catalogues_marker_is_in_the_fixed_list(language):
    assert read_catalogue(language)[MARKER].string in MARKERS[1:]


def source_tree(root, python):
    for name, text in {"rules/a.py": python, "templates/a.html": '{{ f(_("One", x=pgettext("c", "Two"))) }}'}.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    return root


def test_messages_are_found_inside_others_with_their_comments(tmp_path):
    found = extract(source_tree(tmp_path, '# Translators: short.\nMessage("A {b}", b=plural("B", "Bs", 1))'))
    assert found["A {b}"].auto_comments == ["short."]
    assert found["B"].id == ("B", "Bs")
    assert found.get("One") and found.get("Two", "c") and found.get("Classic", "scenario name")


def test_a_message_that_is_no_literal_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"rules/a\.py:1"):
        extract(source_tree(tmp_path, 'Message(f"A {b}")'))


def test_updating_keeps_translations_and_changes_nothing_the_second_time(tmp_path):
    template, catalogue, path = extract(source_tree(tmp_path, 'Message("Roll")')), Catalog("cs"), tmp_path / "cs.po"
    catalogue.add("Roll", "Hoď")
    written = []
    for _ in range(2):
        updating.update(catalogue, template)
        updating.write(catalogue, path)
        written.append(path.read_text("utf-8"))
        catalogue = read_po(written[-1].splitlines())
    assert written[0] == written[1] and "Date" not in written[0]
    assert catalogue["Roll"].string == "Hoď"

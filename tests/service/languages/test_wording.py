from datetime import UTC, date, datetime, timedelta

import pytest
from babel.messages import Catalog

import rules
from rules import Cards
from rules.state.message import CommandText, Listing, Message, SeatName, plural
from service.base.scenario_texts import scenario_name
from service.base.translations import translations_in
from service.base.wording import ReaderWording
from service.mail.marker import MARKER, MARKER_MESSAGE, MARKERS, marker_in

NOON = datetime(2027, 1, 3, 11, tzinfo=UTC)


def czech(*entries, **options):
    catalogue = Catalog("cs")
    catalogue.add(("{count} wool",) * 2, ("{count} vlna | acc: {count} vlnu", "{count} vlny", "{count} vln"))
    for english, translation in entries:
        catalogue.add(english, translation, **options)
    names = {"red": "Věra {x}"}
    return ReaderWording("Europe/Prague", names, "red", translations_in(catalogue), lambda text, _: text.upper())


@pytest.mark.parametrize(("count", "words"), [(1, "1 vlnu"), (3, "3 vlny"), (5, "5 vln")])
def test_a_translation_asks_for_a_form_and_the_reader_is_named(count, words):
    wording = czech(("{seat} got {cards}.", "{seat:nom} dostává {cards:acc}."))
    got = Message("{seat} got {cards}.", seat=SeatName("red"), cards=Cards(wool=count))
    assert wording.text(got) == f"Věra {{x}} dostává {words}."


def test_a_form_reaches_the_items_of_a_list_and_leaves_names_alone():
    wording = czech(("road", "silnice | acc: silnici"), ("Buy {things}.", "Kup {things:acc}."))
    things = Listing([Message("road"), "road"], "or")
    assert wording.text(Message("Buy {things}.", things=things)).split() == ["Kup", "silnici", "nebo", "road."]


def test_what_is_missing_or_fuzzy_stays_english():
    assert czech().text(plural("{count} city", "{count} cities", 2)) == "2 cities"
    assert czech(("road", "lod"), flags=["fuzzy"]).text(Message("road")) == "road"


def test_commands_are_spelt_and_typed_words_are_not():
    wording = czech(("`{word}`? Try `help` or `{command}`.", "`{word}`? Zkus `help` nebo `{command}`."))
    message = Message("`{word}`? Try `help` or `{command}`.", word="rol", command=CommandText("roll"))
    assert wording.text(message) == "`rol`? Zkus `HELP` nebo `ROLL`."


@pytest.mark.parametrize(
    ("value", "in_czech", "in_english"),
    [
        (NOON, "ne 3. 1., 12:00 (Praha)", "Sun 3 Jan, 12:00 (Prague)"),
        (date(2027, 1, 3), "3. 1. 2027", "2027-01-03"),
        (timedelta(days=2), "2 dny", "2 days"),
        (timedelta(hours=12), "12 hodin", "12 hours"),
        (Listing(["x", "y", "z"]), "x, y a z", "x, y and z"),
    ],
)
def test_times_and_lists_are_written_as_the_language_does(value, in_czech, in_english):
    assert czech().text(value).split() == in_czech.split()
    assert ReaderWording("Europe/Prague").text(value) == in_english


def test_a_marker_that_is_not_in_the_list_is_never_sent():
    assert marker_in(czech((MARKER_MESSAGE.id, MARKERS[1]))) == MARKERS[1]
    assert marker_in(czech((MARKER_MESSAGE.id, "Piš sem."))) == MARKER


def test_an_authors_scenario_is_not_translated_whatever_its_name():
    source = rules.shipped_scenarios()["classic"]
    shipped = rules.read_scenario(source)
    own = rules.read_scenario(source.replace(shipped.about[:20], "My {own} map."))
    wording = czech((shipped.name, "Klasika"), context="scenario name")
    assert [wording.text(scenario_name(each)) for each in (shipped, own)] == ["Klasika", shipped.name]

"""A program or a script that was written against the first release finds every name that it used."""

import pytest

from tests.frozen.public_names import public_names
from tests.frozen.samples import FROZEN, read

RELEASED = read(FROZEN / "format-1/public-names.json.gz")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(scope="module")
def today():
    return public_names()


def takes_every_old_call(old, new):
    if new is None:
        return False
    places = {each["name"]: place for place, each in enumerate(new)}
    for place, was in enumerate(old):
        if was["name"] not in places:
            return False
        now = new[places[was["name"]]]
        has_moved = was["kind"] in POSITIONAL and places[was["name"]] != place
        if has_moved or now["kind"] != was["kind"] or (was["optional"] and not now["optional"]):
            return False
    added = [each for each in new if each["name"] not in {was["name"] for was in old}]
    return all(each["optional"] or each["kind"].startswith("VAR_") for each in added)


def test_every_python_name_and_attribute_is_there(today):
    assert sorted(set(RELEASED["python"]) - set(today["python"])) == []


def test_every_python_call_still_fits(today):
    calls = {name: old for name, old in RELEASED["python"].items() if old is not None}

    assert [name for name, old in calls.items() if not takes_every_old_call(old, today["python"].get(name))] == []


def test_every_command_and_flag_is_there(today):
    def words(commands):
        return {(command, flag) for command, flags in commands.items() for flag in ("", *flags)}

    assert words(RELEASED["commands"]) - words(today["commands"]) == set()


def test_every_setting_is_read(today):
    assert set(RELEASED["settings"]) - set(today["settings"]) == set()

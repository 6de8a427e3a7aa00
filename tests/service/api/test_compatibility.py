import json
from functools import reduce
from operator import getitem

import pytest

from tests.service.api.client import Client
from tests.service.api.compatibility import RELEASED, breaks

GONE = object()
SCHEMAS = "components schemas"
GAMES = "paths /api/v1/games"


def released():
    return json.loads(RELEASED.read_text("utf-8"))


def changed(path, value):
    """`value` may be a function of the old one."""
    document = released()
    *parents, last = path.split()
    parent = reduce(getitem, parents, document)
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else value
    return document


def test_nothing_has_changed_that_would_break_a_client_of_the_released_api(app):
    assert breaks(released(), Client(app).get("openapi.json").json) == []


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (GAMES, GONE, "get /api/v1/games is gone"),
        (f"{GAMES} post operationId", "new_game", "operationId changed"),
        (f"{GAMES} post responses 201", GONE, "answer 201 is gone"),
        (f"{GAMES} get parameters", [], "query after is gone"),
        (f"{GAMES} get parameters", lambda old: [each | {"required": True} for each in old], "is required now"),
        (f"{SCHEMAS} Game properties you", GONE, "Game.you is gone"),
        (f"{SCHEMAS} Game properties version type", "string", "Game.version: what it may be"),
        (f"{SCHEMAS} Game properties title type", ["string", "null"], "Game.title: what it may be"),
        (f"{SCHEMAS} Game properties status enum", lambda old: [*old, "frozen"], "Game.status: what it may be"),
        (f"{SCHEMAS} Holdings required", [], "Holdings.points may be missing"),
        (f"{SCHEMAS} Position properties bank", lambda old: {"anyOf": [old, {"type": "null"}]}, "can now be null"),
        (f"{SCHEMAS} NewGame required", ["scenario", "title"], "NewGame.title is required now"),
        (f"{SCHEMAS} NewGame properties title maxLength", 10, "maxLength is tighter"),
        (f"{SCHEMAS} NewGame properties pace enum", ["ask"], "NewGame.pace: what it may be"),
        (f"{SCHEMAS} NewGame properties turn_seconds default", 60, "default changed"),
        (f"{SCHEMAS} Action oneOf", lambda old: old[1:], "can no longer be"),
        (f"{SCHEMAS} RolledEvent properties dice items type", "string", "RolledEvent.dice[]"),
        (f"{SCHEMAS} ErrorCode enum", lambda old: old[1:], "the code"),
    ],
)
def test_a_change_that_would_break_a_client_is_noticed(path, value, complaint):
    assert complaint in "\n".join(breaks(released(), changed(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /api/v1/news", {"get": {}}),
        (f"{SCHEMAS} Game properties mood", {"type": "string"}),
        (f"{SCHEMAS} NewGame properties mood", {"type": "string"}),
        (f"{SCHEMAS} NewGame properties title maxLength", 1000),
        (f"{SCHEMAS} Event oneOf", lambda old: [*old, {"$ref": "#/components/schemas/StormEvent"}]),
    ],
)
def test_an_addition_breaks_no_client(path, value):
    assert breaks(released(), changed(path, value)) == []

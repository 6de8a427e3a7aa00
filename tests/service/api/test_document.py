import fnmatch
import json
import random
import re
from pathlib import Path

import jsonschema_rs
import pytest
from sqlalchemy import text

import rules
from rules.state.events import EVENT_TYPES
from rules.state.message import Wording
from service.api.codes import CODES
from service.api.document import ERROR_CODES
from service.api.graph import show_board
from service.api.kinds.refusals import REFUSERS, codes_in, refusal_codes
from service.base.database import db
from service.base.errors import Failure
from service.games.command_set import command_set
from tests.service.api.client import Client, problem

ROOT = Path(__file__).parents[3]

# Codes that only a mail, a page or the command line can meet.
NOT_IN_THE_API = {"bad_edit", "bad_link", "bad_number", "mail_too_large", "no_person", "unreadable"}
ROOMS_NOT_IN_THE_API = ("cli", "mail", "ops", "web")
ALWAYS_ONE_PAGE = {"/api/v1/admin/health", "/api/v1/admin/trends", "/api/v1/blocks", "/api/v1/webhooks"}


@pytest.fixture
def document(app):
    return Client(app).get("openapi.json").json


def strict_validator(document, name):
    """It also refuses a field that the document does not describe."""
    schemas = document["components"]["schemas"]
    closed = {
        key: each | {"additionalProperties": False} if "properties" in each else each for key, each in schemas.items()
    }
    return jsonschema_rs.validator_for({"$ref": f"#/components/schemas/{name}", "components": {"schemas": closed}})


def operations_of(document):
    return [
        (key, path, each) for path, item in document["paths"].items() for key, each in item.items() if "tags" in each
    ]


def test_the_openapi_document_needs_no_token_and_holds_every_route(app, document):
    assert document["openapi"].startswith("3.1")
    routes = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule) for rule in app.url_map.iter_rules()}
    assert {*document["paths"], "/api/v1/openapi.json"} == {route for route in routes if route.startswith("/api/v1")}
    names = [operation["operationId"] for _, _, operation in operations_of(document)]
    assert len(names) == len(set(names))


def test_every_reference_in_the_document_leads_somewhere(document):
    references = re.findall(r'"#/components/(\w+)/(\w+)"', json.dumps(document))
    assert references and all(name in document["components"][kind] for kind, name in references)


def test_every_post_takes_a_key_and_every_list_a_cursor(document):
    lacking = []
    for method, path, operation in operations_of(document):
        names = {parameter["name"] for parameter in operation.get("parameters", ())}
        is_a_list = path not in ALWAYS_ONE_PAGE and 'Page"' in json.dumps(operation["responses"].get("200", ""))
        if (method == "post" and "Idempotency-Key" not in names) or (is_a_list and not {"after", "limit"} <= names):
            lacking.append(path)
    assert lacking == []


def test_every_action_and_event_has_a_schema_that_its_example_fits(document):
    schemas = document["components"]["schemas"]
    for family, kinds in (("Action", command_set().grammar.forms), ("Event", EVENT_TYPES)):
        mapping, validator = schemas[family]["discriminator"]["mapping"], strict_validator(document, family)
        assert mapping.keys() == kinds.keys()
        for kind, reference in mapping.items():
            schema = schemas[reference.rpartition("/")[2]]
            assert schema["examples"][0]["type"] == kind and not schema["description"].endswith(")")
            validator.validate(schema["examples"][0])
    assert not validator.is_valid({"type": "rolled", "text": "No dice."})


def test_the_document_describes_every_field_that_any_scenario_shows(document):
    fits = {name: strict_validator(document, name).validate for name in ("Position", "Board", "Action", "Event")}
    chance = random.Random(1)
    for source in rules.shipped_scenarios().values():
        scenario = rules.read_scenario(source)
        game = rules.Game(scenario, scenario.players[0], b"document")
        while len(game.moves) < 120 and not game.state.winner:
            seat = rules.waiting(game.state)[0].seat
            [move] = game.submit(seat, chance.choice(rules.legal_actions(game.state, seat))).applied
            fits["Action"](move.action.to_json())
            for event in move.events:
                fits["Event"](rules.event_for(event, None).to_json() | {"text": event.text()})
        for viewer in ("red", None):
            fits["Position"](rules.position(game.view(viewer)))
            fits["Board"](show_board(game.view(viewer), Wording()))


def test_every_code_that_the_source_raises_is_listed(document):
    kinds = {kind.__name__: 0 for kind in (Failure, *Failure.__subclasses__())}
    rooms = [room for room in (ROOT / "service").iterdir() if room.is_dir() and room.name not in ROOMS_NOT_IN_THE_API]
    raised = {use.code for room in rooms for use in codes_in(room, kinds)}
    assert {"no_such_game", "bad_token"} <= raised
    listed = document["components"]["schemas"]["ErrorCode"]["enum"]
    assert [code for code in raised - NOT_IN_THE_API if not fnmatch.filter(listed, code.replace("…", "*"))] == []


def test_every_refusal_is_listed_with_words(document):
    listed = set(document["components"]["schemas"]["RefusalCode"]["enum"])
    makers = "|".join(name for name, at in REFUSERS.items() if at == 0)
    sources = [file.read_text("utf-8") for room in ("rules", "service") for file in (ROOT / room).rglob("*.py")]
    raised = {code for source in sources for code in re.findall(rf'\b(?:{makers})\(\s*(f?"[^"]+)"', source)}
    assert {f'"{code}' for code in listed} >= raised  # so no code is pieced together, either
    cases = "".join(file.read_text("utf-8") for file in (ROOT / "tests" / "rules").rglob("*.py"))
    assert listed >= {"must_wait", "not_your_turn", "too_close", *re.findall(r'\.code == "(\w+)"', cases)}
    assert all(refusal_codes().values())


def test_the_manual_lists_every_error_code_of_a_player_under_its_status():
    rows = re.findall(r"^\| (\d{3}) \| (.*?) \|", (ROOT / "docs" / "api.md").read_text("utf-8"), re.MULTILINE)
    listed = {name: int(status) for status, names in rows for name in re.findall(r"`(\w+)`", names)}
    assert listed.keys() >= CODES.keys()
    assert listed == {name: ERROR_CODES[name].status for name in listed}


def test_the_docs_page_needs_no_token_no_other_host_and_no_inline_script(app):
    page = Client(app).get("/api/docs")
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    assert not re.search(r"<script(?![^>]* src=)", page.text)
    for link in re.findall(r'(?:src|href)="([^"]+)"', page.text):
        with Client(app).get(link) as answer:
            assert link.startswith("/") and answer.status_code == 200


def test_the_service_is_healthy_only_once_it_is_migrated(app):
    assert Client(app).get("/healthz").json == {"status": "ok"}
    db.session.execute(text("DROP TABLE alembic_version"))
    db.session.commit()
    assert "seapost migrate" in problem(Client(app).get("/healthz"), 503, "not_ready")["detail"]

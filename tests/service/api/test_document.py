import re
from pathlib import Path

from sqlalchemy import text

from service.api.codes import CODES
from service.base.database import db
from tests.service.api.client import Client, problem

MANUAL = Path(__file__).parents[3] / "docs" / "api.md"


def test_the_openapi_document_needs_no_token_and_holds_every_route(app):
    document = Client(app).get("openapi.json").json
    assert document["openapi"].startswith("3.1")
    routes = {rule.rule.replace("<", "{").replace(">", "}") for rule in app.url_map.iter_rules()}
    assert {*document["paths"], "/api/v1/openapi.json"} == {route for route in routes if route.startswith("/api/")}


def test_every_reference_in_the_document_leads_somewhere(app):
    response = Client(app).get("openapi.json")
    references = re.findall(r'"#/components/(\w+)/(\w+)"', response.text)
    assert references and all(name in response.json["components"][kind] for kind, name in references)


def test_the_manual_lists_every_error_code_under_its_status():
    rows = re.findall(r"^\| (\d{3}) \| (.*?) \|", MANUAL.read_text("utf-8"), re.MULTILINE)
    listed = {name: int(status) for status, names in rows for name in re.findall(r"`(\w+)`", names)}
    assert listed == {name: code.status for name, code in CODES.items()}


def test_the_service_is_healthy_only_once_it_is_migrated(app):
    assert Client(app).get("/healthz").json == {"status": "ok"}
    db.session.execute(text("DROP TABLE alembic_version"))
    db.session.commit()
    assert "seapost migrate" in problem(Client(app).get("/healthz"), 503, "not_ready")["detail"]

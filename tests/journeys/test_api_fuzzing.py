"""Schemathesis makes requests from the document, and holds each answer against it."""

import re
import subprocess
import sys

import pytest
import tomlkit

from tests.journeys.harness import Client
from tests.world import COVE

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
COMMANDS = ["say Hello", "help", "roll", "auto pass on", "offer 1 wood for 1 ore", "undo", "orders"]
# The first would make the server call out, and the second would end the token that the run needs.
LEFT_OUT = ("make_webhook", "revoke_token")


def real_games(ann, bob, slug):
    """One in play, one that is over, one in its lobby, and one with twists."""
    playing, over, lobby = (ann.post("/games", scenario=slug, invite=["bob@example.org"])["id"] for _ in range(3))
    for game_id in (playing, over):
        bob.post(f"/games/{game_id}/join")
    bob.post(f"/games/{over}/actions", commands="say Enough.\nresign")
    red = ann if ann.get(f"/games/{playing}")["you"] == "red" else bob
    red.post(f"/games/{playing}/actions", commands="play knight; robber D1 blue; roll")
    return [playing, over, lobby, ann.post("/games", scenario="pirate-islands", bots=2)["id"]]


@pytest.mark.slow
def test_no_request_is_a_fault_and_no_answer_breaks_the_document(site):
    site.set(rate_limits="off")
    site.start("up")
    token = site.prepare("user", "add", "ann@example.org", "--admin")
    ann, bob = Client(site.url, token), site.client("bob@example.org")
    slug = ann.post("/scenarios", source=COVE)["slug"]
    games = real_games(ann, bob, slug)
    others_game = bob.post("/games", scenario="classic", bots=2, allows_spectators=True)["id"]
    said = ann.post(f"/games/{games[0]}/actions", commands="say Hello")["events"][0]
    known = {
        "game_id": [*games, others_game],
        "game": [others_game, games[0]],
        "seq": [said["seq"]],
        "report": [bob.post("/reports", game=games[0], seq=said["seq"], reason="Rude.")["id"]],
        "letter": [1, 2],
        "slug": [slug, "fog-islands"],
        "seat": ["red", "blue"],
        "number": [0, 1],
        "person": [2],
        "bot_id": [ann.post("/bots", name="Robo")["id"]],
    }
    config = {
        "dictionaries": {name: {"values": values} for name, values in (known | {"commands": COMMANDS}).items()},
        "parameters": {f"path.{name}": {"dictionary": name, "probability": 0.9} for name in known}
        | {"query.wait": 0, "body.games": 1, "body.commands": {"dictionary": "commands", "probability": 0.7}},
    }
    (site.folder / "schemathesis.toml").write_text(tomlkit.dumps(config))
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{ann.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {token}", "--checks", CHECKS, "--phases", "examples,fuzzing"),
        *("--seed", "1", "--max-examples", "10", "--generation-database", "none", "--suppress-health-check", "all"),
        *(flag for name in LEFT_OUT for flag in ("--exclude-operation-id", name)),
        *("--request-timeout", "60", "--max-redirects", "0", "--no-color"),
    ]
    environ = site.environ | {"no_proxy": "127.0.0.1"}
    done = subprocess.run(command, cwd=site.folder, env=environ, capture_output=True, text=True)
    print(done.stdout)
    assert done.returncode == 0, done.stderr
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 500
    assert ann.get("/me")["role"] == "admin"  # so the token worked to the end

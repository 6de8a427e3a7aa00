"""What a client author starts from, run against a real `seapost up`."""

import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.journeys.harness import PATIENCE
from tests.programs import require_program

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SHORT_GAME = {"scenario": "new-shores", "bots": 2, "options": {"points": 5}}


@pytest.fixture
def ann(site):
    site.set(url=site.url)
    site.start("up")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    site.environ |= {"PATH": path, "no_proxy": "127.0.0.1", "API": f"{site.url}/api/v1"}
    client = site.client("ann@example.org")
    site.environ["TOKEN"] = client.session.headers["Authorization"].split()[1]
    return client


def run(site, *command):
    done = subprocess.run(
        command, env=site.environ, cwd=site.folder, capture_output=True, text=True, timeout=3 * PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_walk_through_plays_a_game_to_its_end(site, ann):
    require_program("curl")
    require_program("jq")
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    script = "\n".join(re.findall(r"```sh\n(.*?)```", manual.split("\n## ")[1], re.DOTALL))
    printed = run(site, require_program("bash"), "-e", "-c", script)
    assert [game["status"] for game in ann.get("/games")["items"]] == ["finished"]
    assert "said: Good luck" in printed and '"is_fair": true' in printed and '"detail"' not in printed
    assert (site.folder / "board.png").read_bytes().startswith(b"\x89PNG")


def test_the_python_bot_makes_a_game_and_plays_it_to_its_end(site, ann):
    printed = run(site, sys.executable, ROOT / "examples" / "bot.py")
    [game] = ann.get("/games")["items"]
    assert game["position"]["winner"] and printed.endswith(f"Game {game['id']} is finished.\n")


def test_the_javascript_bot_accepts_an_invitation_and_plays_to_the_end(site, ann):
    site.environ["TOKEN"] = site.prepare("user", "add", "robo@example.org", "--bot")
    bot = site.launch(require_program("node"), ROOT / "examples" / "bot.mjs")
    path = "/games/" + ann.post("/games", **SHORT_GAME, invite=["robo@example.org"])["id"]
    while (game := ann.get(path))["status"] == "lobby":
        assert ann.get(f"{path}/events?after={game['last_seq']}&wait={PATIENCE - 5}")["items"], bot.output
    ann.post(f"{path}/actions", commands="leave")
    bot.wait_for(f"Game {game['id']} is finished")
    [robo] = [player for player in ann.get(path)["players"] if player["name"] == "Robo"]
    assert robo["is_bot"] and robo["bot"] is None


def test_a_generated_client_plays_a_game_to_its_end(site, ann, monkeypatch):
    (site.folder / "openapi.json").write_bytes(ann.session.get(f"{ann.url}/openapi.json").content)
    (site.folder / "plain.yml").write_text("post_hooks: []")
    flags = "--path openapi.json --config plain.yml --meta none --output-path seapost_client"
    printed = run(site, sys.executable, "-m", "openapi_python_client", "generate", *flags.split())
    assert not re.findall(r"Unable to process|Endpoint will not be generated", printed), printed

    monkeypatch.syspath_prepend(site.folder)
    package, models = (importlib.import_module(name) for name in ("seapost_client", "seapost_client.models"))
    client = package.AuthenticatedClient(site.url, site.environ["TOKEN"], httpx_args={"trust_env": False})

    def call(operation, *path, **arguments):
        return importlib.import_module(f"seapost_client.api.{operation}").sync(*path, client=client, **arguments)

    with client:
        game = call("games.make_game", body=models.NewGame.from_dict(SHORT_GAME))
        while game.status != models.GameStatus.FINISHED:
            if any(wait.seat == game.you for wait in game.waiting):
                best = call("board.list_suggestions", game.id).items[0]
                game = call("moves.post_actions", game.id, body=models.Submission(actions=best.actions))
            else:
                call("history.list_events", game.id, after=game.last_seq, wait=25)
                game = call("games.get_game", game.id)
        events = call("history.list_events", game.id).items
        assert call("history.get_record", game.id).commitment == game.commitment
    assert game.position.seats[game.position.winner].points >= 5
    assert {models.StartedEvent, models.RolledEvent} <= set(map(type, events))
    assert models.LaterEvent not in set(map(type, events))

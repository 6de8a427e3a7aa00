"""A whole Seapost bot: `TOKEN=… python bot.py [GAME]`. With no game, it makes one against two of Seapost's bots."""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = os.environ.get("API", "http://127.0.0.1:8000/api/v1")
WISHES = ["city", "settle", "play_knight", "buy_card", "road", "ship", "roll", "decline", "end"]  # the best first


def call(path, body=None):
    headers = {"Authorization": f"Bearer {os.environ['TOKEN']}", "Content-Type": "application/json"}
    try:
        with urlopen(Request(API + path, None if body is None else json.dumps(body).encode(), headers)) as answer:
            return json.load(answer)
    except HTTPError as error:
        problem = json.load(error)
        return problem.get("game") or sys.exit(problem["detail"])  # a refused move comes with the game as it stands


def worth(action, board):
    wish = WISHES.index(action["type"]) if action["type"] in WISHES else len(WISHES)
    hexes = board["corners"][action["corner"]]["hexes"] if "corner" in action else []
    return -wish, sum(board["hexes"][name]["pips"] for name in hexes)


game = call(f"/games/{sys.argv[1]}/join", {}) if sys.argv[1:] else call("/games", {"scenario": "classic", "bots": 2})
path, board = f"/games/{game['id']}", None
while game["status"] not in ("finished", "abandoned"):
    if game["legal"]:
        board = board or call(f"{path}/board")
        action = max(game["legal"], key=lambda action: worth(action, board))
        print(action["command"])
        game = call(f"{path}/actions", {"actions": [action]})
    else:
        call(f"{path}/events?after={game['last_seq']}&wait=25")  # answers as soon as something happens
        game = call(path)
print(f"Game {game['id']} is {game['status']}.")

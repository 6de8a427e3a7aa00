"""Write samples of the present formats: `python -m tests.frozen.freeze format-1`."""

import gzip
import json
import sys
import tempfile
from pathlib import Path

import rules
from rules.bots.simulation import play_game
from rules.twists import all_twists
from service.ops.backup.taking import back_up
from service.ops.schema import migrate
from tests.frozen.samples import FROZEN, PLAYERS, as_json
from tests.frozen.town import populate
from tests.installations import opened
from tests.world import World

TURNS = 60


def write(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))


def scenarios_with_every_twist():
    """A few shipped scenarios, with the twists that none of them has switched on by option."""
    left = set(all_twists())
    shipped = {slug: rules.read_scenario(source) for slug, source in rules.shipped_scenarios().items()}
    shipped = {slug: each for slug, each in shipped.items() if each.players[0] <= PLAYERS}
    options = {"dice_deck": True, "friendly_robber": True, "discard_limit": 9}
    shipped["with-options"] = rules.read_scenario(shipped["classic"].source, options)
    while True:
        slug, best = max(shipped.items(), key=lambda item: len(left & {twist.name for twist in item[1].twists}))
        if not left & {twist.name for twist in best.twists}:
            return
        left -= {twist.name for twist in best.twists}
        yield slug, rules.read_scenario(best.source, {**best.options, "turn_limit": TURNS})


def freeze_game(scenario):
    """A record, with a snapshot from its start, its middle and near its end, and the position at its end."""
    moves = []
    played = play_game(scenario, [rules.BOTS["strong"](seat) for seat in range(PLAYERS)], seed=1, watch=moves.append)
    counts = (1, len(moves) // 2, len(moves) - 10)
    return {
        "record": played.record.to_json(),
        "snapshots": {count: rules.save_state(moves[count - 1].state) for count in counts},
        "end": as_json(moves[-1].state),
    }


def freeze_installation(folder):
    with tempfile.TemporaryDirectory() as home:
        with opened({"SEAPOST_HOME": home, "SEAPOST_SECRET_KEY": "the key of a sample, which guards nothing"}) as app:
            migrate()
            notes = populate(World(app))
            back_up(folder / "backup.gz")
        write(folder / "seapost.db.gz", Path(home, "seapost.db").read_bytes())
    write(folder / "notes.json.gz", json.dumps(notes).encode())


def main(name):
    folder = FROZEN / name
    (folder / "games").mkdir(parents=True, exist_ok=True)
    for old in folder.glob("games/*"):
        old.unlink()
    for slug, scenario in scenarios_with_every_twist():
        write(folder / f"games/{slug}.json.gz", json.dumps(freeze_game(scenario)).encode())
    freeze_installation(folder)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A turn mail's pictures against drawing the whole board anew with resvg: `python -m benchmarks.pictures`."""

import io
import statistics

from PIL import Image

import rules
from benchmarks._stage import STRONG, Stopwatch
from rules.engine.legal import awaited_seats
from service.pictures.drawing import board_svg
from service.pictures.png import mail_pictures
from service.pictures.raster import resvg
from service.pictures.scene import Scene

NAMES = {"red": "Alice", "blue": "Bob", "white": "Carol", "orange": "Dave"}


def scenes() -> list[Scene]:
    """One for each turn of a game, with its last moves and suggested places."""
    game = rules.Game(rules.read_scenario(rules.shipped_scenarios()["new-shores"]), 4, b"pictures")
    found = []
    while not game.state.winner:
        view = game.view(awaited_seats(game.state)[0])
        action = STRONG.choose(view)
        if game.moves and game.moves[-1].action.type == "roll":
            places = dict.fromkeys(place for suggestion in STRONG.suggest(view) for place in suggestion.places)
            recent = [event for move in game.moves[-12:] for event in move.events]
            found.append(Scene(view, NAMES, recent, dict(zip(places, "abcdef", strict=False))))
        game.submit(awaited_seats(game.state)[0], action)
    return found


def main() -> None:
    turns, ours, anew = scenes(), Stopwatch(), Stopwatch()
    for scene in turns:
        ours.time(lambda scene=scene: mail_pictures(scene))
    width = Image.open(io.BytesIO(mail_pictures(turns[0])[0])).width
    for scene in turns[::4]:
        anew.time(lambda scene=scene: resvg(board_svg(scene), width))
    mean, baseline = 1000 * statistics.mean(ours.cpu), 1000 * statistics.mean(anew.cpu)
    print(f"A turn mail's pictures, against the whole board anew: {mean / baseline:.2f} times (the mark is 0.5)")
    print(f"  {mean:.0f} ms of CPU against {baseline:.0f} ms, over {len(turns)} turns from an empty cache")


if __name__ == "__main__":
    main()

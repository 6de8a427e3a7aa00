"""A turn mail's pictures, in many games and in a long one: `python -m benchmarks.pictures`."""

import io
import multiprocessing
import random
import statistics
from collections.abc import Mapping

from PIL import Image

import rules
from benchmarks._stage import STRONG, Stopwatch
from rules.engine.legal import awaited_seats
from rules.state.seats import Seat
from service.pictures.drawing import board_svg
from service.pictures.png import mail_pictures
from service.pictures.raster import resvg
from service.pictures.scene import Scene

NAMES = {"red": "Alice", "blue": "Bob", "white": "Carol", "orange": "Dave"}
NEW_SHORES = rules.read_scenario(rules.shipped_scenarios()["new-shores"])
GAMES = 30


def scene_of(game: rules.Game, names: Mapping[Seat, str]) -> Scene:
    """What the awaited seat is mailed: the board with its last moves and suggested places."""
    view = game.view(awaited_seats(game.state)[0])
    places = dict.fromkeys(place for suggestion in STRONG.suggest(view) for place in suggestion.places)
    recent = [event for move in game.moves[-12:] for event in move.events]
    return Scene(view, names, recent, dict(zip(places, "abcdef", strict=False)))


def play_a_move(game: rules.Game) -> None:
    seat = awaited_seats(game.state)[0]
    game.submit(seat, STRONG.choose(game.view(seat)))


def turns_of_one_game() -> list[Scene]:
    game, found = rules.Game(NEW_SHORES, 4, b"pictures"), []
    while not game.state.winner:
        if game.moves and game.moves[-1].action.type == "roll":
            found.append(scene_of(game, NAMES))
        play_a_move(game)
    return found


def turns_of_many_games() -> list[Scene]:
    """A few early turns of each game, mixed. Every game has its own deal and its own players."""
    chance, found = random.Random(1), []
    for number in range(GAMES):
        game = rules.Game(NEW_SHORES, 3, bytes([number]))
        names = {seat: f"{NAMES[seat]} {number}" for seat in game.state.seats}
        for _ in range(4 if number % 3 == 0 else 3):
            for _ in range(chance.choice([1, 2, 4, 12])):
                play_a_move(game)
            found.append(scene_of(game, names))
    chance.shuffle(found)
    return found


def many_games() -> None:
    turns, ours = turns_of_many_games(), Stopwatch()
    for scene in turns:
        ours.time(lambda scene=scene: mail_pictures(scene))
    print(f"A turn mail's pictures, over {GAMES} deals: {1000 * statistics.mean(ours.cpu):.1f} ms of CPU")
    print(f"  {len(turns)} mails from an empty cache")


def one_game() -> None:
    turns, ours, anew = turns_of_one_game(), Stopwatch(), Stopwatch()
    for scene in turns:
        ours.time(lambda scene=scene: mail_pictures(scene))
    width = Image.open(io.BytesIO(mail_pictures(turns[0])[0])).width
    for scene in turns[::4]:
        anew.time(lambda scene=scene: resvg(board_svg(scene), width))
    mean, baseline = 1000 * statistics.mean(ours.cpu), 1000 * statistics.mean(anew.cpu)
    print(f"A turn mail's pictures, against the whole board anew: {mean / baseline:.2f} times (the mark is 0.5)")
    print(f"  {mean:.0f} ms of CPU against {baseline:.0f} ms, over {len(turns)} turns from an empty cache")


def main() -> None:
    for case in (many_games, one_game):
        # A process for each, so that each begins with empty caches.
        process = multiprocessing.get_context("spawn").Process(target=case)
        process.start()
        process.join()


if __name__ == "__main__":
    main()

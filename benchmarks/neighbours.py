"""A neighbour's wait for mail while one user does heavy things: `python -m benchmarks.neighbours --help`."""

import argparse
import itertools
import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks._heavy_user import HeavyUser
from benchmarks._installation import Installation, Person, installation


class Neighbours:
    """Four people who answer every mail at once, and begin another game when one ends."""

    def __init__(self, seapost: Installation, host: Person) -> None:
        self.seapost, self.host = seapost, host
        self._begin()

    def wait_for_mail(self) -> float:
        """The seconds from a reply's acceptance to the mail that asks for the next."""
        replied_at = self.seapost.reply(self._asking)
        while True:
            arrived_at, self._asking = self.seapost.next_mail(self._game_id)
            if self._asking.kind == "result":
                self._begin()
            elif not self._asking.ready_made:
                continue
            return arrived_at - replied_at

    def _begin(self) -> None:
        guests = [f"neighbour{number}@example.org" for number in range(3)]
        self._game_id = self.host.do("POST", "/games", scenario="new-shores", invite=guests)["id"]
        while True:
            _, self._asking = self.seapost.next_mail(self._game_id)
            if self._asking.ready_made[:1] == ["join"]:
                self.seapost.reply(self._asking)
            elif self._asking.kind == "turn":
                return


def waits_during(act: Callable[[], object], neighbours: Neighbours, least: int) -> list[float]:
    """Only of replies that were sent while the act was under way. It is repeated until there are enough."""
    waits: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        while len(waits) < least:
            acting = pool.submit(act)
            waits.append(neighbours.wait_for_mail())
            while not acting.done():
                waits.append(neighbours.wait_for_mail())
            acting.result()
    return waits


def slow_wait(waits: list[float]) -> float:
    """The 95th percentile."""
    return statistics.quantiles(waits, n=20, method="inclusive")[-1] if len(waits) > 1 else waits[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", type=Path, help="the large map; by default, one of the largest size with no twist")
    parser.add_argument("--replies", type=int, default=20, help="the fewest for each figure")
    options = parser.parse_args()
    with installation() as seapost:
        host, person = seapost.add_people(["host", "heavy"])
        heavy = HeavyUser(seapost, person, options.map)
        seapost.site.start("up")
        neighbours = Neighbours(seapost, host)

        def quiet_waits() -> list[float]:
            return [neighbours.wait_for_mail() for _ in range(options.replies // 2)]

        quiet_waits()  # fills the caches
        before = quiet_waits()
        for what, act, least in [
            ("Six new games on the large map", heavy.start_large_games, options.replies),
            ("Checking variations of it", heavy.check_large_maps, options.replies),
            ("Viewing a long game and its picture", heavy.view_long_game, options.replies),
            ("Exporting 1,000 games", heavy.export, options.replies),
            ("Deleting that account", heavy.delete, 1),
        ]:
            busy, after = waits_during(act, neighbours, least), quiet_waits()
            slow, quiet = slow_wait(busy), slow_wait(list(itertools.chain(before, after)))
            print(f"{what}: {slow / quiet:.1f} times the quiet wait")
            print(f"  {slow:.2f} s against {quiet:.2f} s at the 95th percentile, over {len(busy)} replies", flush=True)
            before = after


if __name__ == "__main__":
    main()

"""How much memory stays in use after 256 checks of variations of the largest map, beside the first check's."""

import gc
import resource
import sys
import time
from pathlib import Path

from service.scenarios.checking import check_source

LARGEST_MAP = Path(__file__).parent.parent / "tests" / "largest-map.toml"
CHECKS = 256
LIMIT_MB = 100


def variation(source: str, number: int) -> str:
    """Each lacks other hexes of the top row, so that no two share a grid."""
    top = " ".join("-" if number >> at & 1 else "sea" for at in range(9))
    return source.replace('"""\n' + "sea " * 30 + " ".join(["sea"] * 9), '"""\n' + "sea " * 30 + top, 1)


def peak_mb() -> float:
    gc.collect()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> int:
    source, shapes = LARGEST_MAP.read_text(), set()
    at_first, began = peak_mb(), time.process_time()
    for number in range(CHECKS):
        shapes.add(hash(check_source(variation(source, number)).fit_scenario().drawn.grid.hexes))
        if number == 0:
            print(f"One check: {peak_mb() - at_first:.0f} MB more")
    grown = peak_mb() - at_first
    print(f"{CHECKS} checks of {len(shapes)} shapes: {grown:.0f} MB more, in {time.process_time() - began:.0f} CPU s")
    return int(grown >= LIMIT_MB or len(shapes) < CHECKS)


if __name__ == "__main__":
    sys.exit(main())

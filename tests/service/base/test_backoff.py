from service.base.backoff import backoff
from service.base.runtime import settings


def test_the_pause_doubles_from_one_sweep_up_to_its_limit(world):
    pauses = [backoff(failures, 12).total_seconds() for failures in (0, 1, 2, 3, 4, 10**9)]

    assert pauses == [sweeps * settings().sweep_seconds for sweeps in (1, 2, 4, 8, 12, 12)]

import sys
import threading

import pytest

from service.base.thinking import SWITCH_SECONDS, taking_turns, thinking


def test_threads_switch_often_until_the_last_thinker_is_done():
    usual = sys.getswitchinterval()
    with thinking():
        with thinking():
            pass
        assert sys.getswitchinterval() == pytest.approx(SWITCH_SECONDS)
    assert sys.getswitchinterval() == usual


def test_heavy_work_waits_for_other_heavy_work_and_light_work_does_not():
    done = []

    def work(is_heavy):
        with taking_turns(is_heavy=is_heavy):
            done.append(is_heavy)

    heavy, light = (threading.Thread(target=work, args=[is_heavy]) for is_heavy in (True, False))
    with taking_turns(is_heavy=True):
        heavy.start()
        light.start()
        light.join()
        heavy.join(0.1)
        assert done == [False]
    heavy.join()
    assert done == [False, True]

import sys

import pytest

from service.base.thinking import SWITCH_SECONDS, thinking


def test_threads_switch_often_until_the_last_thinker_is_done():
    usual = sys.getswitchinterval()
    with thinking():
        with thinking():
            pass
        assert sys.getswitchinterval() == pytest.approx(SWITCH_SECONDS)
    assert sys.getswitchinterval() == usual

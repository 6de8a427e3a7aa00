import multiprocessing
import os
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import pytest

from service.pictures.png import mail_pictures, render_in_subprocess, stop_rendering
from service.pictures.renderer import Renderer
from service.pictures.scene import sample_scene
from tests.service.pictures.scenes import all_land

SERVER = """
from service.pictures.renderer import Renderer
renderer = Renderer()
renderer.start()
print(renderer.run(abs, -1), flush=True)
input()
"""


@pytest.fixture
def renderer():
    renderer = Renderer()
    renderer.start()
    yield renderer
    renderer.stop()


def test_a_child_process_draws_the_same_pictures_and_ends_when_stopped():
    scene = sample_scene(all_land(3, 5))
    others = set(multiprocessing.active_children())
    render_in_subprocess()
    try:
        pictures = mail_pictures(scene)
        (child,) = set(multiprocessing.active_children()) - others
    finally:
        stop_rendering()
    assert not child.is_alive()
    assert pictures == mail_pictures(scene)


def test_a_child_that_died_is_replaced(renderer):
    others = set(multiprocessing.active_children())
    renderer.run(abs, -1)
    (child,) = set(multiprocessing.active_children()) - others
    child.kill()
    assert renderer.run(abs, -2) == 2


def test_a_job_that_kills_the_child_fails_alone(renderer):
    with pytest.raises(BrokenProcessPool):
        renderer.run(os._exit, 1)
    assert renderer.run(abs, -2) == 2


def test_the_child_ends_when_its_parent_is_killed():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    server = subprocess.Popen([sys.executable, "-c", SERVER], cwd=Path(__file__).parents[3], **pipes)
    assert server.stdout.readline().strip() == b"1"
    server.kill()
    # The child holds the same pipes, so they close only once it has gone too.
    output, _ = server.communicate(timeout=20)
    assert output == b""


def test_drawing_imports_no_rules():
    program = "import sys, service.pictures.encoding; sys.exit('rules' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[3]).returncode == 0

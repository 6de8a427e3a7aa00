"""A real disk that fills up. Where none can be mounted, a limit on the size of files stands in for it."""

import resource
import smtplib
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from tests.journeys.harness import Site
from tests.programs import eventually

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="This test needs Linux.")]


class SmallDisk:
    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def full(self, process):
        with (self.folder / "filler").open("wb", buffering=0) as filler, pytest.raises(OSError, match="No space"):
            filler.writelines([bytes(4096)] * 10_000)
        yield []
        (self.folder / "filler").unlink()


class FileLimit:
    @contextmanager
    def full(self, process):
        resource.prlimit(process.popen.pid, resource.RLIMIT_FSIZE, (1000, resource.RLIM_INFINITY))
        yield ["prlimit", "--fsize=1000"]
        resource.prlimit(process.popen.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))


@pytest.fixture
def disk(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", home], capture_output=True).returncode:
        yield FileLimit()
    else:
        yield SmallDisk(home)
        subprocess.run(["umount", "--lazy", home], check=True)


@pytest.fixture
def site(tmp_path, disk):
    site = Site(tmp_path)
    yield site
    site.close()


def test_a_full_disk_is_named_damages_nothing_and_needs_no_restart(site, sink, disk):
    site.set(sweep_seconds=0.2, rate_limits="off")
    [up] = site.start("up")
    ann = site.client("ann@example.org")
    path = "/games/" + ann.post("/games", scenario="new-shores", bots=1)["id"]
    prompt = sink.next_mail("turn")
    reply, before = prompt.answer(prompt.ready_made[0]), ann.get(path)
    backup = site.folder / "home/backup"
    site.run("backup", backup)
    files, earlier_backup = set(backup.parent.iterdir()), backup.read_bytes()

    with disk.full(up) as limited:
        eventually(lambda: not ann.session.post(f"{ann.url}{path}/actions", json={"commands": "say Ahoy"}).ok)
        answer = ann.session.post(f"{ann.url}{path}/actions", json={"commands": prompt.ready_made[0]})
        assert answer.status_code == 503 and "disk is full" in answer.json()["detail"]
        with pytest.raises(smtplib.SMTPDataError, match="451"):
            site.send(reply)
        done = subprocess.run([*limited, *site.program, "backup", backup], env=site.environ, capture_output=True)
        [complaint] = done.stderr.decode().splitlines()
        assert done.returncode == 1 and ("No space left" in complaint or "File too large" in complaint)
        assert ann.get(path)["position"] == before["position"]

    assert (set(backup.parent.iterdir()), backup.read_bytes()) == (files, earlier_backup)
    site.send(reply)
    eventually(lambda: ann.get(path)["position"]["seats"][before["you"]]["settlements"], what="the move")
    with closing(sqlite3.connect(site.folder / "home/seapost.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

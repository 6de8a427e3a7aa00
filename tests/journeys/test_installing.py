"""An installed Seapost needs nothing from the source tree. The dependencies are borrowed, so no network is used."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.journeys.harness import Client, local_session
from tests.programs import eventually, require_program

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]
PIP_FLAGS = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def built_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *PIP_FLAGS, "--wheel-dir", folder, PROJECT)
    return next(folder.glob("seapost-*.whl"))


def git_url(folder):
    """A repository of the work tree as it is now, which may hold more than its last commit."""
    git = require_program("git")
    shutil.copytree(PROJECT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__"))
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--message", "Snapshot"]):
        run(git, *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def new_environment(folder):
    """A folder that a .pth file names has no .pth files of its own read, so the editable Seapost stays out."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    packages = next(folder.glob("lib/python*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_seapost_runs_from_another_directory(site, tmp_path, source, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # it may name the source tree
    site.environ.pop("PYTHONPATH", None)
    programs = new_environment(tmp_path / "venv")
    install = [programs / "python", "-m", "pip", "install", *PIP_FLAGS, "--ignore-installed", "--no-compile"]
    run(*install, source(tmp_path / "source"), cwd=tmp_path)
    found_at = run(programs / "python", "-c", "import service; print(service.__file__)", cwd=tmp_path)
    assert Path(found_at).is_relative_to(tmp_path / "venv")

    site.program = [programs / "seapost"]
    [up] = site.start("up")
    Client(site.url, site.run("user", "add", "ann@example.org")).post("/games", scenario="new-shores", bots=2)

    browser = local_session()
    browser.get(up.wait_for(r"http\S+/mailbox/open/\S+")[0])
    page = eventually(lambda: "/mails/" in (found := browser.get(f"{site.url}/mailbox/")).url and found)
    assert "data:image/png" in browser.get(f"{page.url.partition('?')[0]}/html").text
    assert browser.get(f"{site.url}/mailbox/static/mailbox.css").ok
    assert '<html lang="cs">' in browser.get(site.url, headers={"Accept-Language": "cs"}).text
    assert up.stop() == 0

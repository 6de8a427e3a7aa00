import pytest

from tests.frozen.town import populate
from tests.installations import seapost


@pytest.fixture
def notes(world):
    return populate(world)


@pytest.fixture
def backup(notes, environ, tmp_path):
    result = seapost(environ, "backup", tmp_path / "backup")
    assert result.exit_code == 0, result.output
    return tmp_path / "backup"

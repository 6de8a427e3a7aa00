"""What any release stored still opens, and plays on."""

import gzip

import pytest

import rules
from rules.engine.snapshots import SNAPSHOT_FORMAT
from rules.language.records import RECORD_FORMAT
from rules.language.replay import play_line
from rules.twists import all_twists
from service.ops.backup.archive import check_archive
from service.ops.schema import known_revisions, migrate
from tests.frozen.samples import FOLDERS, as_json, read
from tests.frozen.town import expect_play_goes_on
from tests.installations import opened, seapost
from tests.world import World

GAMES = [path for folder in FOLDERS for path in sorted(folder.glob("games/*"))]

each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
each_game = pytest.mark.parametrize("path", GAMES, ids=lambda path: f"{path.parents[1].name}-{path.name}")


def holds_all_of(now, then):
    """Later releases may show more."""
    if isinstance(then, dict):
        return all(holds_all_of(now[key], value) for key, value in then.items())
    return now == then


@each_game
def test_a_record_verifies(path):
    assert rules.verify(rules.read_record(read(path)["record"])) == []


@each_game
def test_a_snapshot_plays_on_to_the_end_that_its_game_had(path):
    sample = read(path)
    record = rules.read_record(sample["record"])
    for count, snapshot in sample["snapshots"].items():
        state = rules.load_state(snapshot, record.scenario)
        for line in record.moves[int(count) :]:
            state = play_line(state, line.partition(" =>")[0]).state  # the snapshot must give the same chance
        assert holds_all_of(as_json(state), sample["end"])


@each_folder
def test_a_sqlite_file_migrates_and_plays_on(folder, tmp_path):
    (tmp_path / "seapost.db").write_bytes(gzip.decompress((folder / "seapost.db.gz").read_bytes()))
    with opened({"SEAPOST_HOME": str(tmp_path)}) as app:
        migrate()
        expect_play_goes_on(World(app), read(folder / "notes.json.gz"))


@each_folder
def test_a_backup_restores_migrates_and_plays_on(folder, elsewhere):
    result = seapost(elsewhere, "restore", folder / "backup.gz")

    assert result.exit_code == 0, result.output
    with opened(elsewhere) as app:
        expect_play_goes_on(World(app), read(folder / "notes.json.gz"))


def test_the_present_formats_have_samples():
    """If not, run `python -m tests.frozen.freeze format-N`, with the next N."""
    games = [read(path) for path in FOLDERS[-1].glob("games/*")]
    snapshots = [snapshot for game in games for snapshot in game["snapshots"].values()]

    assert {game["record"]["format"] for game in games} == {RECORD_FORMAT}
    assert {snapshot["format"] for snapshot in snapshots} == {SNAPSHOT_FORMAT}
    assert check_archive(FOLDERS[-1] / "backup.gz").revision == known_revisions()[0]
    remembering = {name for name, twist in all_twists().items() if twist.memory_type}
    assert {name for snapshot in snapshots for name in snapshot["memories"]} == remembering

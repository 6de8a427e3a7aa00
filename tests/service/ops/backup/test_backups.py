import gzip
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from service.base.saved_settings import save
from service.base.settings import load_settings
from service.games.timeouts.sweep import run_sweep
from service.ops.backup.taking import back_up
from service.ops.running_servers import known_as_running
from tests.frozen.town import expect_play_goes_on
from tests.installations import opened, seapost, stored_rows
from tests.journeys.faults.audit import expect_log_replays_to_snapshot
from tests.service.cli.test_operating import expect_error, last_line
from tests.sink import openssl
from tests.world import World


def test_a_restored_seapost_holds_every_row_and_plays_on(backup, notes, environ, elsewhere):
    rows = stored_rows()

    assert "7 accounts and 4 games" in last_line(seapost(elsewhere, "restore", backup))

    assert load_settings(elsewhere).secret_key == load_settings(environ).secret_key
    with opened(elsewhere) as app:
        assert stored_rows() == rows
        expect_play_goes_on(World(app), notes)


def test_data_moves_from_one_kind_of_database_to_the_other(notes, environ, on_postgres, postgres, tmp_path):
    rows = stored_rows()
    with postgres.database() as empty:
        url = f"sqlite:///{tmp_path / 'new.db'}" if on_postgres else empty

        assert "SEAPOST_DATABASE_URL" in last_line(seapost(environ, "move-database", url))
        expect_error(seapost(environ, "move-database", url), "not empty")

        with opened(environ | {"SEAPOST_DATABASE_URL": url}) as app:
            assert stored_rows() == rows
            expect_play_goes_on(World(app), notes)
    assert stored_rows() == rows


def test_a_backup_that_is_taken_amid_moves_shows_one_moment(world, app, elsewhere, tmp_path):
    game_id, seats = world.game("Alice", "Bob", scenario="classic")
    finished = threading.Event()

    def keep_changing_it():
        with app.app_context():
            while not finished.is_set():
                world.now += timedelta(hours=1)
                assert world.play(game_id, seats["red"], "say Still here").refusal is None

    with ThreadPoolExecutor() as pool:
        player = pool.submit(keep_changing_it)
        try:
            for number in range(3):
                back_up(tmp_path / f"backup-{number}")
        finally:
            finished.set()
        player.result()

    lengths = set()
    for number in range(3):
        last_line(seapost(elsewhere, "restore", "--replace", tmp_path / f"backup-{number}"))
        with opened(elsewhere) as restored:
            loaded = World(restored).load(game_id)
            expect_log_replays_to_snapshot(loaded)
            lengths.add(loaded.game.last_seq)
    assert len(lengths) > 1


def test_the_time_since_the_backup_costs_no_one_their_turn_and_resend_asks_again(world, environ, elsewhere, tmp_path):
    world.now = datetime.now(UTC) - timedelta(days=30)
    game_id, seats = world.rolled_game("Alice", "Bob")
    run_sweep()
    had = world.new_mail(seats["red"])
    last_line(seapost(environ, "backup", tmp_path / "backup"))

    assert "again: 1" in last_line(seapost(elsewhere, "restore", "--resend", tmp_path / "backup"))

    with opened(elsewhere) as app:
        later = World(app)
        later.now = datetime.now(UTC)
        run_sweep()
        assert [mail.kind for mail in later.new_mail(seats["red"])[len(had) :]] == ["turn"]
        assert later.load(game_id).player_at("red").timeouts == 0


def test_saved_settings_come_along_in_private_files_but_not_the_old_databases_address(environ, elsewhere, tmp_path):
    key = tmp_path / "dkim.pem"
    key.write_bytes(openssl("genrsa", "1024").stdout)
    saved = {"address": "old@example.org", "open_signup": "on", "dkim_selector": "one", "dkim_key_file": str(key)}
    save(tmp_path, saved | {"database_url": f"sqlite:///{tmp_path / 'seapost.db'}"})
    home = load_settings(elsewhere).home
    save(home, {"address": "new@example.org"})
    last_line(seapost(environ, "backup", tmp_path / "backup"))
    pem = key.read_bytes()
    key.unlink()

    last_line(seapost(elsewhere, "restore", tmp_path / "backup"))

    settings = load_settings({"SEAPOST_HOME": str(home)})
    assert (settings.address, settings.open_signup, settings.dkim_key) == ("new@example.org", True, pem)
    assert settings.database_url == f"sqlite:///{home / 'seapost.db'}"
    for path in (tmp_path / "backup", home / "secret-key", home / "settings.toml", home / "dkim-key.pem"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_secret_key_that_overrides_the_restored_one_is_pointed_out(backup, elsewhere):
    result = seapost(elsewhere | {"SEAPOST_SECRET_KEY": "another" * 8}, "restore", backup)

    assert result.exit_code == 0 and "SEAPOST_SECRET_KEY is not the backup's key" in result.stderr


def test_a_database_in_use_is_overwritten_only_when_told(backup, world, environ):
    then = stored_rows()
    world.user("Latecomer")
    now = stored_rows()

    expect_error(seapost(environ, "restore", backup), "--replace")
    assert stored_rows() == now

    last_line(seapost(environ, "restore", "--replace", backup))
    assert stored_rows() == then


def edited(old, new):
    def edit(data):
        lines = gzip.decompress(data)
        assert old in lines
        return gzip.compress(lines.replace(old, new))

    return edit


DAMAGES = [
    (lambda data: b"", "not a Seapost backup"),
    (lambda data: gzip.compress(b"{}"), "not a Seapost backup"),
    (lambda data: data[: len(data) // 2], "damaged"),
    (lambda data: data[:-1], "damaged"),
    (lambda data: data[:-300] + bytes([data[-300] ^ 1]) + data[-299:], "damaged"),
    (lambda data: data + data, "damaged"),
    (edited(b'"end"\n', b""), "damaged"),
    (edited(b'"table":"players"', b'"table":"jesters"'), "damaged"),
    (edited(b'"seapost_backup":1', b'"seapost_backup":2'), "newer Seapost"),
    (edited(b'"revision":"', b'"revision":"9'), "newer Seapost"),
]


def test_a_damaged_or_newer_file_changes_nothing(backup, world, environ, tmp_path):
    world.user("Latecomer")
    (tmp_path / "secret-key").write_text("a later key, which must stay as it is")
    rows, whole = stored_rows(), backup.read_bytes()

    for damage, cause in DAMAGES:
        backup.write_bytes(damage(whole))
        expect_error(seapost(environ, "restore", "--replace", backup), cause)

    assert stored_rows() == rows
    assert (tmp_path / "secret-key").read_text().startswith("a later key")


def test_a_backup_replaces_an_older_one_but_no_other_file(environ, tmp_path):
    for _ in range(2):
        last_line(seapost(environ, "backup", tmp_path / "nightly"))

    expect_error(seapost(environ, "backup", tmp_path / "secret-key"), "is not a backup")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("backup {home}/no/such/folder", "No such file"),
        ("restore {home}/missing", "No such file"),
        ("move-database localhost", "postgresql://"),
        ("move-database postgresql://ann@localhost:port/name", "not a valid URL"),
    ],
)
def test_a_mistake_is_named_in_one_line(environ, tmp_path, arguments, cause):
    expect_error(seapost(environ, *arguments.format(home=tmp_path).split()), cause)


def test_a_mistyped_home_gives_no_empty_backup(elsewhere, tmp_path):
    expect_error(seapost(elsewhere, "backup", tmp_path / "backup"), "no Seapost data")
    assert not (tmp_path / "backup").exists()


def test_no_restore_overwrites_the_database_of_a_running_server(backup, world, environ):
    world.user("Latecomer")
    before = stored_rows()
    with opened(environ), known_as_running():
        expect_error(seapost(environ, "restore", "--replace", backup), "Seapost is running")
    assert stored_rows() == before
    last_line(seapost(environ, "restore", "--replace", backup))

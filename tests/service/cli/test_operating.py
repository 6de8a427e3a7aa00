"""The commands that need the database."""

import socket
from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import text

import rules
from service.accounts.api_tokens import caller_with
from service.base.database import db
from service.cli import main
from service.cli.listening import take_port
from service.scenarios.uploads import upload_scenario
from tests.programs import free_port
from tests.world import COVE


@pytest.fixture
def seapost(environ):
    return lambda *arguments, **more: CliRunner().invoke(main, arguments, env=environ | more, catch_exceptions=False)


def last_line(result):
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()[-1]


def expect_error(result, cause):
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert cause in line


def test_user_add_makes_the_database_of_a_new_home_first(seapost, tmp_path):
    assert last_line(seapost("user", "add", "ann@example.org", SEAPOST_HOME=str(tmp_path / "new"))).startswith(
        "seapost_"
    )


def test_user_add_ends_with_a_token_that_has_all_of_the_accounts_scopes(seapost, app):
    player = last_line(seapost("user", "add", "ann@example.org"))
    admin = last_line(seapost("user", "add", "Root@Example.org", "--name", "Rut", "--admin"))

    assert caller_with(player).scopes == {"read", "play"}
    assert caller_with(admin).scopes == {"read", "play", "admin"}


@pytest.mark.parametrize(
    "typed",
    [
        ["ann@example.org", "bob@example.org"],
        ["ann@example.org,", "Bob@example.org"],
        ['"Lee, Ann" <ann@example.org>; Bob <bob@example.org>'],
    ],
)
def test_game_new_invites_everyone_and_ends_with_the_id(seapost, world, typed):
    game_id = last_line(seapost("game", "new", "new-shores", *typed, "--bots", "1", "--turn-seconds", "600"))

    loaded = world.load(game_id)
    assert (len(loaded.players), loaded.game.turn_seconds) == (3, 600)
    world.now = loaded.game.created_at + timedelta(minutes=1)
    for address in ("ann@example.org", "bob@example.org"):
        assert [mail.kind for mail in world.new_mail(address)] == ["invite"]


def test_game_new_takes_options_and_the_slug_of_a_shared_scenario(seapost, world):
    slug = upload_scenario(world.user("Bob"), rules.read_scenario(COVE), "link").slug
    options = ["--option", "points=6", "--option", "Friendly-Robber = on"]

    scenario = world.load(last_line(seapost("game", "new", slug, "ann@example.org", "--bots", "1", *options))).scenario

    assert (scenario.name, scenario.points, scenario.options["friendly_robber"]) == ("Cove", 6, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_game_new_takes_a_scenario_file(seapost, world, tmp_path, encoding):
    (tmp_path / "cove.toml").write_text(COVE, encoding, newline="\r\n")

    game_id = last_line(seapost("game", "new", str(tmp_path / "cove.toml"), "ann@example.org", "--bots", "1"))

    assert world.load(game_id).scenario.name == "Cove"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("user add nobody", "not a mail address"),
        ("game new atlantis ann@example.org", "new-shores"),
        ("game new classic ann@example.org", "2 to 4 players"),
        ("game new classic ann@example.org bob@example.org,carol", "carol"),
        ("game new classic ann@example.org --bots 1 --turn-seconds 5", "300"),
        ("game new classic ann@example.org --bots 1 --turn-seconds nan", "300"),
    ],
)
def test_a_mistake_is_named_in_one_line(seapost, arguments, cause):
    expect_error(seapost(*arguments.split()), cause)


def test_a_bad_setting_is_named_in_one_line(seapost):
    expect_error(seapost("migrate", SEAPOST_SWEEP_SECONDS="often"), "SEAPOST_SWEEP_SECONDS")


def test_a_database_that_is_down_is_named_without_its_password(seapost):
    result = seapost("migrate", SEAPOST_DATABASE_URL=f"postgresql://ann:hunter2@127.0.0.1:{free_port()}/seapost")

    expect_error(result, "SEAPOST_DATABASE_URL")
    assert "hunter2" not in result.output


def test_a_database_from_a_later_release_is_left_alone(seapost, app):
    db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    db.session.commit()

    expect_error(seapost("migrate"), "newer Seapost")


@pytest.mark.parametrize(("flag", "other"), [("--port", "--smtp-port"), ("--smtp-port", "--port")])
def test_a_port_in_use_is_named_with_its_flag(seapost, flag, other):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = seapost("up", flag, str(port), other, "0")

    expect_error(result, f"Port {port} is in use. Stop what uses it, or give another {flag}.")


@pytest.mark.parametrize(("host", "is_loopback"), [("127.0.0.1", True), ("localhost", True), ("0.0.0.0", False)])
def test_a_port_knows_whether_others_could_reach_it(host, is_loopback):
    port = take_port(host, 0, "--port")

    with port.bound:
        assert port.is_loopback == is_loopback
        assert port.address.startswith("127.0.0.1:")

import pytest

from service.base.saved_settings import save
from service.base.settings import SettingsError, load_settings
from tests.installations import seapost


def settings_from(home, content, **variables):
    (home / "settings.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings({"SEAPOST_HOME": str(home), **variables})


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('databse_url = "hunter2"', "`databse_url` is no setting, and is ignored. Did you mean `database_url`?"),
        ('smtp-url = "hunter2"', "Did you mean `smtp_url`?"),
        ('[seapost]\nurl = "hunter2"', "the table [seapost] is ignored"),
        ('home = "hunter2"', "Only the variable SEAPOST_HOME"),
    ],
)
def test_what_is_no_setting_is_named_without_its_value(tmp_path, content, said):
    [sentence] = settings_from(tmp_path, content).ignored
    assert said in sentence and "hunter2" not in sentence


def test_an_unknown_variable_is_named_and_a_known_one_is_not(tmp_path):
    settings = settings_from(tmp_path, "keep_days = 9", SEAPOST_SMPT_URL="x", SEAPOST_LANGUAGE="cs", OTHER="x")
    assert settings.ignored == (
        "The variable SEAPOST_SMPT_URL is no setting, and is ignored. Did you mean SEAPOST_SMTP_URL?",
    )


def test_other_commands_warn_and_go_on_but_the_doctor_is_not_content(environ):
    environ = environ | {"SEAPOST_DATABSE_URL": "x"}
    migrated, examined = seapost(environ, "migrate"), seapost(environ, "doctor")
    assert migrated.exit_code == 0 and "SEAPOST_DATABASE_URL?" in migrated.stderr
    assert examined.exit_code == 1 and "FIX  Settings" in examined.stdout and "All is well" not in examined.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_the_file_is_read_and_added_to_as_windows_saves_it(tmp_path, encoding, quotes):
    content = f"# Zoë's\r\nmetrics_token = {quotes[0]}Grüße{quotes[1]}\r\n".encode(encoding)
    assert settings_from(tmp_path, content).metrics_token == "Grüße"
    save(tmp_path, {"language": "de"})
    again = load_settings({"SEAPOST_HOME": str(tmp_path)})
    assert (again.metrics_token, again.language) == ("Grüße", "de")


@pytest.mark.parametrize("path", [r"C:\Users\me\key.pem", r"C:\seapost\key.pem"])
def test_a_windows_path_in_double_quotes_gets_a_hint(tmp_path, path):
    with pytest.raises(SettingsError, match="single quotes"):
        settings_from(tmp_path, f'dkim_key_file = "{path}"')

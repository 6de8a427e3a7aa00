import pytest

from service.base.settings import SettingsError, load_settings


def test_every_bad_setting_is_named(tmp_path):
    bad = {
        "SMTP_URL": "mail.example.org",
        "SWEEP_SECONDS": "soon",
        "RATE_LIMITS": "maybe",
        "ADDRESS": "a+b@example.org",
    }
    with pytest.raises(SettingsError) as error:
        load_settings({"SEAPOST_HOME": str(tmp_path)} | {f"SEAPOST_{name}": value for name, value in bad.items()})
    assert all(f"SEAPOST_{name}" in str(error.value) for name in bad)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    environ = {"SEAPOST_HOME": str(tmp_path)}
    assert load_settings(environ).secret_key == load_settings(environ).secret_key
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0

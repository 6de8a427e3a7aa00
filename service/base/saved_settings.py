"""The settings that `seapost setup` keeps in SEAPOST_HOME. They hold a password, so only their owner may read them."""

import os
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path

SETTINGS_FILE = "settings.toml"


def read_saved(home: Path) -> dict[str, str]:
    """By their names in the environment. Raises OSError or ValueError."""
    path = home / SETTINGS_FILE
    saved = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    return {f"SEAPOST_{name.upper().removeprefix('SEAPOST_')}": _as_text(value) for name, value in saved.items()}


def _as_text(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def save(home: Path, values: Mapping[str, str]) -> Path:
    """Other settings in the file, and its comments, stay."""
    import tomlkit

    path = home / SETTINGS_FILE
    document = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
    document.update(values)
    descriptor, draft = tempfile.mkstemp(dir=home)  # private from the start
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(tomlkit.dumps(document))
    return Path(draft).replace(path)

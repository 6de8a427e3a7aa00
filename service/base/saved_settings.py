"""The settings that `seapost setup` keeps in SEAPOST_HOME. They hold a password, so only their owner may read them."""

import os
import re
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules.scenarios.text import as_meant, decode_text, tidy

SETTINGS_FILE = "settings.toml"
PREFIX = "SEAPOST_"


def read_saved(home: Path) -> dict[str, str]:
    """By their names in the environment. Raises OSError or ValueError."""
    saved = saved_table(home)
    return {variable_for(key): _as_text(value) for key, value in saved.items() if not isinstance(value, dict)}


def saved_table(home: Path) -> dict[str, Any]:
    return tomllib.loads(_text_in(home))


def variable_for(key: str) -> str:
    return PREFIX + key.upper().removeprefix(PREFIX)


def _text_in(home: Path) -> str:
    """In any encoding that Windows saves. Only a file that does not parse is tidied, which could change a password."""
    path = home / SETTINGS_FILE
    text = re.sub(r"\r+\n|\r", "\n", decode_text(path.read_bytes())) if path.exists() else ""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return as_meant(tidy(text))
    return text


def _as_text(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def save(home: Path, values: Mapping[str, str]) -> Path:
    """Other settings in the file, and its comments, stay."""
    import tomlkit

    path = home / SETTINGS_FILE
    document = tomlkit.parse(_text_in(home))
    document.update(values)
    descriptor, draft = tempfile.mkstemp(dir=home)  # private from the start
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(tomlkit.dumps(document))
    return Path(draft).replace(path)

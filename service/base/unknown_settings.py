"""Name what was meant as a setting and is none. A value is never shown, since it may be a password."""

import difflib
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from service.base.saved_settings import PREFIX, SETTINGS_FILE, saved_table, variable_for


def unknown_settings(home: Path, variables: Iterable[str], known: Collection[str]) -> Iterator[str]:
    """`known` has the names of the variables that can also be saved."""
    path = home / SETTINGS_FILE
    for key, value in saved_table(home).items():
        if isinstance(value, dict):
            yield f"{path}: the table [{key}] is ignored, with all that is in it. Settings stand in no table."
        elif variable_for(key) == "SEAPOST_HOME":
            yield f"{path}: `{key}` is ignored. Only the variable SEAPOST_HOME can say where this file lies."
        elif variable_for(key) not in known:
            nearest = _nearest(variable_for(key), known)
            yield f"{path}: `{key}` is no setting, and is ignored.{_hint(nearest and f'`{nearest.lower()}`')}"
    for name in sorted(variables):
        if name.upper().startswith(PREFIX) and name not in (*known, "SEAPOST_HOME"):
            nearest = _nearest(name.upper(), [*known, "SEAPOST_HOME"])
            yield f"The variable {name} is no setting, and is ignored.{_hint(nearest and PREFIX + nearest)}"
    if (by_notepad := home / f"{SETTINGS_FILE}.txt").exists():
        yield f"{by_notepad} is ignored. The file must be called {SETTINGS_FILE}."


def _nearest(name: str, known: Iterable[str]) -> str:
    """Without the prefix, which would make all names look alike."""
    bare = [each.removeprefix(PREFIX) for each in known]
    return "".join(difflib.get_close_matches(name.removeprefix(PREFIX)[:60], bare, n=1))


def _hint(nearest: str) -> str:
    return f" Did you mean {nearest}?" if nearest else ""

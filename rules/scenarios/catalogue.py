"""The scenarios that come with Seapost: a TOML file each, named by its slug."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files


@cache
def shipped_scenarios() -> Mapping[str, str]:
    """The text of each shipped scenario, by slug."""
    folder = files("rules.scenarios") / "shipped"
    shipped = [file for file in folder.iterdir() if file.name.endswith(".toml")]
    texts = {file.name.removesuffix(".toml"): file.read_text("utf-8") for file in shipped}
    return dict(sorted(texts.items()))

"""A file for each twist. A module here that defines a `Twist` is found by itself; nothing else need change."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from rules.frame.twist import Twist


@cache
def all_twists() -> Mapping[str, type[Twist[Any]]]:
    """Every twist by its name, in the order in which they react."""
    modules = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    twists = [each for each in classes if issubclass(each, Twist) and hasattr(each, "name")]
    return {twist.name: twist for twist in sorted(twists, key=lambda twist: (twist.order, twist.name))}

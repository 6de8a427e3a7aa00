"""The codes with which a command can be refused.

Each is written once, in the rule that uses it, so they are read from the source: a list here would have to name twists.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from service.base.errors import Failure

# For each way of saying no, which argument is the code. The message follows it.
REFUSERS = {"Refusal": 0, "Reason": 0, "Only": 1, "Never": 1}
FAILURES = {kind.__name__: 0 for kind in Failure.__subclasses__()}  # inside a command, these refuse it too
_WITH_COMMANDS = ("service.games", "service.profile", "service.accounts")


class Use(NamedTuple):
    code: str
    message: str  # with … for whatever is filled in
    file: Path


@cache
def refusal_codes() -> dict[str, str]:
    """Each code, with the fullest of its messages."""
    uses = [use for package in ("rules", "service") for use in codes_in(Path(str(files(package))), REFUSERS)]
    uses += [use for package in _WITH_COMMANDS for use in codes_in(Path(str(files(package))), FAILURES)]
    uses.sort(key=lambda use: (use.code, len(use.message), use.message))
    return {
        use.code: use.message if len(use.message) > 8 else f"{use.code.replace('_', ' ').capitalize()}." for use in uses
    }


def codes_in(folder: Path, makers: Mapping[str, int]) -> Iterator[Use]:
    for file in folder.rglob("*.py"):
        source = file.read_text("utf-8")
        if any(f"{maker}(" in source for maker in makers):
            yield from _codes_of(ast.parse(source), makers, file)


def _codes_of(module: ast.Module, makers: Mapping[str, int], file: Path) -> Iterator[Use]:
    nodes = list(ast.walk(module))
    assigned = [(ast.unparse(node.targets[0]), node.value) for node in nodes if isinstance(node, ast.Assign)]
    for node in nodes:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in makers:
            arguments = node.args[makers[node.func.id] :]
            if len(arguments) >= 2:
                message = max(_texts(arguments[1], assigned), key=len, default="")
                yield from (Use(code, message, file) for code in _texts(arguments[0], assigned))


def _texts(node: ast.expr, assigned: list[tuple[str, ast.expr]]) -> list[str]:
    """The strings that an expression may stand for; none if it only passes on another's."""
    match node:
        case ast.Constant(str(text)):
            return [re.sub(r"\{[^{}]*\}", "…", text)]
        case ast.Call(ast.Name("Message" | "plural" | "sentences"), [first, *_]):
            return _texts(first, assigned)
        case ast.JoinedStr(parts):
            return ["".join("".join(_texts(part, [])) or "…" for part in parts)]
        case ast.IfExp(_, first, second):
            return _texts(first, assigned) + _texts(second, assigned)
        case ast.Name(name):
            return [text for target, value in assigned if target == name for text in _texts(value, [])]
    return []

import ast
import re
import sys
from pathlib import Path

from rules.twists import all_twists

ROOT = Path(__file__).parents[2]
# A twist is named in its own file, in scenario files, and where foreign maps are translated.
MAY_NAME_TWISTS = ("rules/twists/", "rules/scenarios/shipped/", "rules/scenarios/pioneers")


def imported_packages(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_rules_import_only_the_standard_library():
    packages = {package for file in (ROOT / "rules").rglob("*.py") for package in imported_packages(file)}
    assert packages - sys.stdlib_module_names == {"rules"}


def test_no_core_file_names_a_twist():
    names = re.compile(rf"(?<![a-z])({'|'.join(all_twists())})(?![a-z])", re.IGNORECASE)
    found = [
        f"{path}: {match[0]}"
        for folder in ("rules", "service", "worker", "templates")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".html", ".txt", ".css", ".js", ".svg", ".j2")
        and not (path := file.relative_to(ROOT).as_posix()).startswith(MAY_NAME_TWISTS)
        and (match := names.search(file.read_text("utf-8")))
    ]
    assert found == []

"""Gathering every message from the Python, the templates and the shipped scenarios.

It walks syntax trees, since Babel's own extractors miss a message that is a parameter of another.
"""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
from babel.messages import Catalog

from service.base.scenario_texts import SCENARIO_ABOUT, SCENARIO_NAME, shipped_texts

ROOT = Path(__file__).parent.parent

# What the leading arguments of each call are.
_PYTHON_CALLS = {"Message": ("id",), "plural": ("id", "plural"), "in_context": ("context", "id")}
_TEMPLATE_CALLS = {"_": ("id",), "ngettext": ("id", "plural"), "pgettext": ("context", "id")}
# These make messages from what was gathered elsewhere.
_WITHOUT_LITERALS = ("message.py", "message_json.py", "templating.py", "scenario_texts.py")
_COMMENT = "# Translators:"
# The reasons for ready-made replies are many, and all need the same comment.
_REASON_OPENINGS = ("to ", "for ", "and we ", "if ", "once more ")
_REASON = 'A fragment. It may follow a command, as in: Reply "road D4.1" to lift the fog.'


class Found(NamedTuple):
    file: str
    id: str
    plural: str | None = None
    context: str | None = None
    comment: str | None = None


def extract(root: Path = ROOT) -> Catalog:
    """Raises `ValueError` for a message that no catalogue could hold."""
    template = Catalog()
    for found in _everything(root):
        ids = (found.id, found.plural) if found.plural else found.id
        if (earlier := template.get(found.id, found.context)) and earlier.id != ids:
            raise ValueError(f"{found.file}: {found.id!r} has other plurals elsewhere. Give one of them a context.")
        comments = [found.comment] if found.comment else []
        comments += [_REASON] if found.id.startswith(_REASON_OPENINGS) else []
        template.add(ids, locations=[(found.file, 0)], auto_comments=comments, context=found.context)
    return template


def _everything(root: Path) -> Iterator[Found]:
    for file in sorted([*root.glob("rules/**/*.py"), *root.glob("service/**/*.py")]):
        yield from _in_python(file.relative_to(root), file.read_text("utf-8"))
    for file in sorted([*root.glob("templates/**/*.html"), *root.glob("templates/**/*.txt")]):
        yield from _in_template(file.relative_to(root), file.read_text("utf-8"))
    for name, about in sorted(shipped_texts()):
        yield Found("rules/scenarios/shipped", name, context=SCENARIO_NAME)
        yield Found("rules/scenarios/shipped", about, context=SCENARIO_ABOUT, comment=f"Of {name}.")


def _in_python(file: Path, source: str) -> Iterator[Found]:
    if not any(f"{call}(" in source for call in _PYTHON_CALLS):
        return
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _PYTHON_CALLS:
            texts = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
            _, _, comment = lines[node.lineno - 2].partition(_COMMENT)
            yield from _found(file, node.lineno, _PYTHON_CALLS[node.func.id], texts, comment.strip())


def _in_template(file: Path, source: str) -> Iterator[Found]:
    for node in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if isinstance(node.node, jinja2.nodes.Name) and node.node.name in _TEMPLATE_CALLS:
            texts = [each.value if isinstance(each, jinja2.nodes.Const) else None for each in node.args]
            yield from _found(file, node.lineno, _TEMPLATE_CALLS[node.node.name], texts, None)


def _found(
    file: Path, line: int, roles: Sequence[str], texts: Sequence[object], comment: str | None
) -> Iterator[Found]:
    literals = {role: text for role, text in zip(roles, texts, strict=False) if isinstance(text, str)}
    if len(literals) == len(roles):
        yield Found(file.as_posix(), **literals, comment=comment)
    elif file.name not in _WITHOUT_LITERALS:
        raise ValueError(f"{file}:{line}: write the message as a string literal in the call.")

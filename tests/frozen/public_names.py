"""List what a program or an operator may rely on. Under a release, `PYTHONPATH=. python THIS_FILE` prints its list."""

import dis
import inspect
import json
import sys
import tempfile
from dataclasses import fields, is_dataclass

import click

import rules
from service.base.settings import load_settings
from service.base.settings_reader import SettingsReader
from service.cli import main


def public_names():
    return {"python": python_names(), "commands": dict(commands(main, "seapost")), "settings": settings()}


def python_names():
    """The parameters of each export and of its members, or None for what is not called."""
    names = {}
    for name in rules.__all__:
        export = getattr(rules, name)
        names[name] = parameters(export)
        if inspect.isclass(export):
            names |= {f"{name}.{member}": parameters(getattr(export, member, None)) for member in members(export)}
    return names


def members(kind):
    """Those that the rules declare, and those that a constructor sets."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("rules")]
    declared = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    declared |= {field.name for field in fields(kind)} if is_dataclass(kind) else set()
    declared |= {name for base in ours for name in set_by_constructor(base)}
    return sorted(name for name in declared if not name.startswith("_"))


def set_by_constructor(kind):
    constructor = vars(kind).get("__init__")
    if not inspect.isfunction(constructor):
        return []
    return [step.argval for step in dis.get_instructions(constructor) if step.opname == "STORE_ATTR"]


def parameters(value):
    if not callable(value):
        return None
    try:
        signature = inspect.signature(value)
    except ValueError:  # an exception with Python's own constructor
        return None
    return [
        {"name": each.name, "kind": each.kind.name, "optional": each.default is not each.empty}
        for each in signature.parameters.values()
    ]


def commands(command, path):
    """Each command's flags and arguments."""
    yield path, sorted(word for parameter in command.params for word in (*parameter.opts, *parameter.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def settings():
    """Each name that is looked up, found by noting the calls of the one method that reads a setting."""
    asked = {"SEAPOST_HOME"}

    def note(frame, event, _):
        if event == "call" and frame.f_code is SettingsReader.text.__code__:
            asked.add(f"SEAPOST_{frame.f_locals['name']}")

    with tempfile.TemporaryDirectory() as home:
        sys.setprofile(note)
        try:
            load_settings({"SEAPOST_HOME": home})
        finally:
            sys.setprofile(None)
    return sorted(asked)


if __name__ == "__main__":
    print(json.dumps(public_names()))

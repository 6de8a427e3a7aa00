"""The `strong` bot of another checkout, as a seat in this one's games."""

import importlib
import re
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType

import rules

PACKAGE = "baseline_rules"


@cache
def strong_of(checkout: Path) -> type[rules.Advisor]:
    """It gets its view through a snapshot, which every version can read, and is told no events."""
    theirs = _rules_of(checkout)
    scenario_of = cache(theirs.read_scenario)

    class Baseline(rules.Advisor):
        def choose(self, view: rules.View) -> rules.Action:
            state = rules.imagine(view)
            their_state = theirs.load_state(rules.save_state(state), scenario_of(view.scenario.source))
            their_view = theirs.view_for(their_state, view.you)
            commands = {action.command for action in view.legal}  # the rules may have been revised since
            legal = tuple(action for action in their_view.legal if action.command in commands)
            chosen = theirs.BOTS["strong"](self.seed).choose(replace(their_view, legal=legal))
            return rules.parse(chosen.command, state)[0]

    return Baseline


def _rules_of(checkout: Path) -> ModuleType:
    """Its whole package, loaded under another name."""
    with tempfile.TemporaryDirectory() as folder:
        for file in (checkout / "rules").rglob("*.py"):
            copy = Path(folder, PACKAGE, file.relative_to(checkout / "rules"))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(re.sub(r"\bfrom rules\b", f"from {PACKAGE}", file.read_text("utf-8")), "utf-8")
        sys.path.append(folder)
        try:
            importlib.import_module(f"{PACKAGE}.twists").all_twists()  # they load on first use, and the copy will go
            return importlib.import_module(PACKAGE)
        finally:
            sys.path.remove(folder)

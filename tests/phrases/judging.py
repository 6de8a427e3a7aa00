"""Reading labelled replies in their situations, with no server, and judging each reading."""

import tomllib
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from babel.dates import format_date

import rules
from rules.bots.strong.bot import StrongBot
from service.app import all_commands
from service.games.reading.reader import read_reply
from service.games.reading.reading import Situation
from tests.phrases.boards import BOARDS

TODAY = date(2027, 3, 9)


class Case(NamedTuple):
    situation_name: str
    situation: Situation
    text: str
    kind: str  # do, ask, question or nothing
    labels: list[str]  # the commands to do, or each that must be a choice


@cache
def grammar():
    return all_commands().grammar


def situation_at(state, names=BOARDS["first"].names, seat="red", **more):
    view = rules.view_for(state, seat)
    return Situation(grammar=grammar(), today=TODAY, scenario=state.scenario, view=view, names=names, **more)


@cache
def state_of(name, board="first"):
    """The first game in which the dice give the situation."""
    source, steps = BOARDS[board].situations()[name]
    scenario = rules.read_scenario(source)
    for seed in range(500):
        state = rules.new_game(scenario, 3, str(seed).encode())
        for step in steps:
            state = state and _after(step, state)
        if state:
            return state
    raise AssertionError(f"the dice never gave the situation {name}")


def _after(step, state):
    seat, _, rest = step.partition(" ")
    if seat.endswith(":"):
        return rules.run(state, seat[:-1], rules.parse(rest, state)).state
    if state.task.kind == "roll":
        state, _ = rules.apply(state, state.active, rules.parse("roll", state)[0])
    return state if [wait[:2] for wait in rules.waiting(state)] == [(seat[:-1], rest)] else None


@cache
def situation(name, board="first"):
    names = BOARDS[board].names
    if name == "invite":
        others, replies = [names["blue"], names["white"]], ("join", "help", "no")
        return Situation(grammar=grammar(), today=TODAY, other_names=others, is_invited=True, quick_replies=replies)
    found = situation_at(state_of(name, board), names)
    if name == "confirm":
        return replace(found, quick_replies=["buy card"], yes="buy card", no="no")
    suggestions = StrongBot().suggest(found.view) if found.view.legal else []
    return replace(found, quick_replies=[commands(each.actions) for each in suggestions])


def commands(actions):
    return "; ".join(action.command for action in actions if action.type != "say")


def cases_in(path):
    """The file is named for its language. tests/phrases/README.md gives its format."""
    language, day = path.stem, TODAY + timedelta(days=7)
    dates = {"day": day.day, "month": day.month, "month_name": format_date(day, "MMMM", language), "date": day}
    situations = tomllib.loads(path.read_text("utf-8"))
    board = situations.pop("board", "first")
    for name, cases in situations.items():
        here = replace(situation(name, board), language=language)
        for case in cases:
            [kind] = case.keys() - {"text"}
            written = [case["do"]] if kind == "do" else case.get("ask", [])
            labels = [here.quick_replies[ord(each[1]) - ord("a")] if each[0] == "#" else each for each in written]
            yield Case(name, here, case["text"].format(**dates), kind, [each.format(**dates) for each in labels])


def verdict(case, reading):
    ran, choices = commands(reading.actions), [commands(choice) for choice in reading.choices]
    if ran:
        return "right" if case.kind == "do" and [ran] == case.labels else "wrong"
    if case.kind == "question":
        return "right" if reading.questions else "missed"
    if case.kind == "nothing":
        return "asked" if any(choices) else "right"
    if not set(case.labels) <= set(choices):
        return "missed"
    return "right" if case.kind == "ask" else "asked"


def judged(path):
    """Each reply of a file, with its verdict and its reading."""
    for case in cases_in(path):
        reading = read_reply(case.text, case.situation)
        yield case, verdict(case, reading), reading

"""Reading labelled replies in their situations, with no server, and judging each reading."""

import tomllib
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

import rules
from rules.bots.strong.bot import StrongBot
from service.app import all_commands
from service.games.reading.reader import read_reply
from service.games.reading.reading import Situation
from tests.phrases import board

TODAY = date(2027, 3, 9)


@cache
def grammar():
    return all_commands().grammar


def situation_at(state, names=board.NAMES, seat="red", **more):
    view = rules.view_for(state, seat)
    return Situation(grammar=grammar(), today=TODAY, scenario=state.scenario, view=view, names=names, **more)


@cache
def state_of(name, data=board):
    """The first game in which the dice give the situation."""
    source, steps = data.SITUATIONS[name]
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
def situation(name, data=board):
    if name == "invite":
        others = [data.NAMES["blue"], data.NAMES["white"]]
        replies = ("join", "help", "no")
        return Situation(grammar=grammar(), today=TODAY, other_names=others, is_invited=True, quick_replies=replies)
    found = situation_at(state_of(name, data), data.NAMES)
    suggestions = StrongBot().suggest(found.view) if found.view.legal else []
    return replace(found, quick_replies=[commands(each.actions) for each in suggestions])


def commands(actions):
    return "; ".join(action.command for action in actions if action.type != "say")


def verdict(case, reading, meant):
    ran, choices = commands(reading.actions), [commands(choice) for choice in reading.choices]
    if "do" in case and ran == meant(case["do"]):
        return "right"
    if ran:
        return "wrong"
    if "do" in case:
        return "asked" if meant(case["do"]) in choices else "missed"
    if "ask" in case:
        return "right" if all(meant(one) in choices for one in case["ask"]) else "missed"
    if "question" in case:
        return "right" if reading.questions else "missed"
    return "asked" if any(choices) else "right"


def judged(path, data=board):
    """Each reply of a file, as its situation, its case, its verdict and its reading."""
    language, day = path.stem, TODAY + timedelta(days=7)
    month_name = data.MONTHS[language].split()[day.month - 1]
    words = {"day": day.day, "month": day.month, "month_name": month_name, "date": day}
    for name, cases in tomllib.loads(path.read_text("utf-8")).items():
        here = replace(situation(name, data), language=language)

        def meant(label, here=here):
            return here.quick_replies[ord(label[1]) - ord("a")] if label[0] == "#" else label.format(**words)

        for case in cases:
            reading = read_reply(case["text"].format(**words), here)
            yield name, case, verdict(case, reading, meant), reading

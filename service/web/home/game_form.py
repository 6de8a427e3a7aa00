"""The new-game form: what it offers, and what it asks for once it is filled in."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from flask import request

import rules
from rules.bots.roster import BEST_BOT
from rules.scenarios.option_menu import GameOption
from rules.scenarios.playability import reachable_points
from rules.scenarios.reader import examine
from rules.state.message import Message, in_context
from service.base.errors import Invalid
from service.base.form_numbers import count_in, number_in
from service.base.runtime import settings
from service.base.templating import wording
from service.base.wording import percent
from service.games.lobby.creation import DEFAULT_AWAY_DAYS, DEFAULT_TURN_SECONDS, MAX_AWAY_DAYS, NewGame
from service.games.models import Pace

_HOUR, _DAY = 3600, 86400
_TURN_LIMITS = (600, _HOUR, 4 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 3 * _DAY, 7 * _DAY, 14 * _DAY)
_DEFAULT_RESERVE_TURNS = 0.5
MAX_ADDRESSES_LENGTH = 20_000

_BOT_NAMES = {
    "random": Message("Random"),
    "easy": Message("Easy"),
    "strong": Message("Strong"),
    "master": Message("Master"),
}

MENUS = {
    "turn_seconds": [(seconds, timedelta(seconds=seconds)) for seconds in _TURN_LIMITS],
    "reserve_turns": [
        (0, in_context("reserve", "None")),
        (0.5, Message("Half a turn limit")),
        (1, Message("One turn limit")),
        (3, Message("Three turn limits")),
    ],
    "pace": [(Pace.ASK, Message("Ask me everything")), (Pace.BRISK, Message("Brisk"))],
    "least_reliability": [
        (0, in_context("reliability", "Any")),
        *((least, percent(least / 100)) for least in (50, 80, 90)),
    ],
    "bot": [(name, _BOT_NAMES.get(name, name)) for name in rules.BOTS],
}


def defaults(options: Sequence[GameOption]) -> dict[str, Any]:
    return {
        "turn_seconds": DEFAULT_TURN_SECONDS,
        "reserve_turns": _DEFAULT_RESERVE_TURNS,
        "away_days": DEFAULT_AWAY_DAYS,
        "bot": BEST_BOT,
        "language": wording().language,
        **{f"option-{option.key}": option.default or "" for option in options},
    }


def wanted_game(slug: str, scenario: rules.Scenario, options: Sequence[GameOption]) -> NewGame:
    form, seats = request.form, len(rules.SEATS)
    turn_seconds = turn_seconds_asked()
    return NewGame(
        scenario=slug,
        title=form.get("title"),
        language=form.get("language"),
        invite=addresses_in(form.get("invite", "")),
        bots=[form.get("bot", BEST_BOT)] * count_in("bots", Message("The number of bots"), seats),
        open_seats=count_in("open_seats", Message("The number of open seats"), seats),
        pace=form.get("pace", Pace.ASK),
        turn_seconds=turn_seconds,
        reserve_seconds=turn_seconds * number_in("reserve_turns", Message("The reserve"), _DEFAULT_RESERVE_TURNS),
        away_days=count_in("away_days", Message("Days away"), MAX_AWAY_DAYS, DEFAULT_AWAY_DAYS),
        weekend_pause="weekend_pause" in form,
        allows_spectators="allows_spectators" in form,
        card_counting="no_card_counting" not in form,
        rated="rated" in form,
        least_reliability=reliability_asked(),
        options=_changed_options(scenario, options),
    )


def turn_seconds_asked() -> float:
    seconds = number_in("turn_seconds", Message("The turn limit"), DEFAULT_TURN_SECONDS)
    least = settings().min_turn_seconds
    if seconds < least:
        message = Message("The shortest turn limit here is {time}.", time=timedelta(seconds=least))
        raise Invalid("bad_turn_limit", message)
    return seconds


def reliability_asked() -> float:
    return count_in("least_reliability", Message("Least reliability"), 100) / 100


def _changed_options(scenario: rules.Scenario, options: Sequence[GameOption]) -> dict[str, Any]:
    """Checked here, since the scenario's own checks speak of its file's keys and lines."""
    changed: dict[str, Any] = {}
    # The points come last, as the other options decide how many can be reached.
    for option in sorted(options, key=lambda option: option.key == "points"):
        value = _chosen(option)
        if option.key == "points":
            most = reachable_points(rules.read_scenario(scenario.source, changed))
            value = count_in("option-points", option.title, most, scenario.points, least=1)
        if str(value) == str(option.default):
            continue
        changed[option.key] = value
        if examine(scenario.source, changed)[1]:
            message = Message("{field} cannot be `{typed}` on this map.", field=option.title, typed=str(value)[:40])
            raise Invalid("bad_scenario", message)
    return changed


def _chosen(option: GameOption) -> str | bool | int:
    typed = request.form.get(f"option-{option.key}", "").strip()
    return bool(typed) if option.kind == "switch" else typed or option.default


def addresses_in(typed: str) -> list[str]:
    """Parted by commas, lines or spaces, or as a mail program copies them: `"Ray, Bob" <bob@example.org>`."""
    if len(typed) > MAX_ADDRESSES_LENGTH:
        raise Invalid(
            "bad_address",
            Message("The list of addresses has at most {length:,} characters.", length=MAX_ADDRESSES_LENGTH),
        )
    addresses = []
    for part in re.split(r"[,;\n]", re.sub(r'"[^"\n@]*"', "", typed)):
        with_at = [word for word in part.split() if "@" in word]
        addresses += with_at or ([part.strip()] if part.strip() else [])  # a part with no address is named as wrong
    return addresses

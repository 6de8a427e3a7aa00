"""The forms of a seek and of a league: what they offer, and what they ask for once they are filled in."""

from datetime import timedelta
from typing import Any

from flask import request

import rules
from rules.state.message import Message, in_context
from service.base.form_numbers import count_in
from service.base.scenario_texts import scenario_name
from service.games.lobby.creation import DEFAULT_TURN_SECONDS
from service.games.models import Pace
from service.opponents.leagues.creation import MOST_GAMES_EACH, NewLeague
from service.opponents.seeks.models import SEEK_LASTS
from service.opponents.seeks.seeking import NewSeek
from service.scenarios.catalogue import FIRST_SCENARIO, shipped_list
from service.web.home import game_form

SEEK_DEFAULTS = {"players": 3, "turn_seconds": DEFAULT_TURN_SECONDS, "rated": True}
LEAGUE_DEFAULTS = {"scenario": FIRST_SCENARIO, "players": 4, "games_each": 3, "turn_seconds": DEFAULT_TURN_SECONDS}


def menus() -> dict[str, Any]:
    return game_form.MENUS | {
        "scenario": [(listed.slug, scenario_name(listed)) for listed in shipped_list()],
        "players": [(count, count) for count in range(2, len(rules.SEATS) + 1)],
        "games_each": [(count, count) for count in range(1, MOST_GAMES_EACH + 1)],
        "bots_after_days": [
            ("", in_context("bots", "Never")),
            *((days, Message("After {time}", time=timedelta(days=days))) for days in (1, 3, 7)),
        ],
    }


def wanted_seek() -> NewSeek:
    form = request.form
    return NewSeek(
        scenario=form.get("scenario") or None,
        players=_players(),
        turn_seconds=game_form.turn_seconds_asked(),
        pace=form.get("pace", Pace.ASK),
        rated="rated" in form,
        least_reliability=game_form.reliability_asked(),
        bots_after_days=(
            count_in("bots_after_days", Message("Bots"), SEEK_LASTS.days - 1) if form.get("bots_after_days") else None
        ),
    )


def wanted_league() -> NewLeague:
    form = request.form
    return NewLeague(
        name=form.get("name", ""),
        invite=game_form.addresses_in(form.get("invite", "")),
        scenario=form.get("scenario", FIRST_SCENARIO),
        table_size=_players(),
        games_each=count_in("games_each", Message("Games for each player"), MOST_GAMES_EACH, 3, least=1),
        turn_seconds=game_form.turn_seconds_asked(),
        pace=form.get("pace", Pace.ASK),
        rated="rated" in form,
    )


def _players() -> int:
    return count_in("players", Message("Players at a table"), len(rules.SEATS), 3, least=2)

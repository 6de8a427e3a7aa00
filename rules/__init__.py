"""The rules of Seapost: pure, with no clock, no I/O and nothing beyond the standard library.

What this file exports is the Python interface, and it keeps working from release to release. Everything else in the
project is internal.
"""

from rules.bots.advisor import Advisor, Suggestion
from rules.bots.roster import BOTS
from rules.engine.counting import CardCount, count_cards
from rules.engine.hosting import placings
from rules.engine.imagining import imagine
from rules.engine.legal import Wait, legal_actions, waiting
from rules.engine.moves import Move, apply
from rules.engine.position import position
from rules.engine.snapshots import load_state, save_state
from rules.engine.start import new_game
from rules.engine.submissions import Outcome, run
from rules.engine.views import View, view_for
from rules.frame.forms import Action
from rules.language.game import Game
from rules.language.reading import parse
from rules.language.record_reading import read_record
from rules.language.records import Record, RecordError
from rules.language.replay import replay, verify
from rules.scenarios.catalogue import shipped_scenarios
from rules.scenarios.reader import read_scenario, stored_scenario
from rules.scenarios.text import ScenarioError
from rules.state.cards import RESOURCES, Cards
from rules.state.events import Event, event_for
from rules.state.refusal import Refusal
from rules.state.scenario import Scenario
from rules.state.seats import SEATS
from rules.state.state import State

__all__ = [
    "BOTS",
    "RESOURCES",
    "SEATS",
    "Action",
    "Advisor",
    "CardCount",
    "Cards",
    "Event",
    "Game",
    "Move",
    "Outcome",
    "Record",
    "RecordError",
    "Refusal",
    "Scenario",
    "ScenarioError",
    "State",
    "Suggestion",
    "View",
    "Wait",
    "apply",
    "count_cards",
    "event_for",
    "imagine",
    "legal_actions",
    "load_state",
    "new_game",
    "parse",
    "placings",
    "position",
    "read_record",
    "read_scenario",
    "replay",
    "run",
    "save_state",
    "shipped_scenarios",
    "stored_scenario",
    "verify",
    "view_for",
    "waiting",
]

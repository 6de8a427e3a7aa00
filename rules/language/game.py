"""A game in memory, for scripts, bots and tests."""

import secrets

from rules.engine.moves import Move
from rules.engine.start import new_game
from rules.engine.submissions import Outcome, moves_to_undo, run
from rules.engine.views import View, view_for
from rules.frame.forms import Action
from rules.language.reading import parse
from rules.language.records import Record
from rules.state.chance import seed_from
from rules.state.scenario import Scenario
from rules.state.seats import Seat


class Game:
    """Keeps the current state and the moves that led to it."""

    def __init__(self, scenario: Scenario, players: int, secret: bytes | None = None) -> None:
        self.secret = secret or secrets.token_bytes(32)
        self.state = new_game(scenario, players, seed_from(self.secret))
        self._submissions: list[list[Move]] = []

    @property
    def moves(self) -> list[Move]:
        return [move for submission in self._submissions for move in submission]

    def view(self, seat: Seat | None) -> View:
        return view_for(self.state, seat)

    def submit(self, seat: Seat, commands: str | Action, *, preview: bool = False) -> Outcome:
        """Play an action or typed commands. Unreadable text raises a `Refusal`; a refused move is in the outcome."""
        actions = parse(commands, self.state) if isinstance(commands, str) else [commands]
        outcome = run(self.state, seat, actions, preview=preview)
        if outcome.applied and not preview:
            self._submissions.append(list(outcome.applied))
            self.state = outcome.state
        return outcome

    def undo(self, seat: Seat) -> None:
        last = self._submissions[-1] if self._submissions else []
        count = moves_to_undo(last, seat)
        self.state = last[-count].before
        del last[-count:]
        if not last:
            self._submissions.pop()

    def record(self) -> Record:
        state, lines = self.state, [move.line for move in self.moves]
        return Record(state.scenario, len(state.seats), lines, self.secret, revision=state.revision)

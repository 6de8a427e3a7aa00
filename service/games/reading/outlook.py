"""The game as the writer can foresee it after the earlier commands of a reply."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from rules import Action, Cards, Refusal, State, imagine
from rules.actions.turns import AFTER_ROLL
from rules.engine.legal import awaited_seats
from rules.engine.moves import play
from rules.engine.rulebook import rulebook_of
from rules.language.reading import read_commands
from rules.state.seats import Seat
from rules.state.table import Offer, Task
from service.games.reading.reading import Situation

Option = tuple[Action, ...]

NO_GAME = "no game"
WAITING = "waiting"
_PLENTY = Cards(19, 19, 19, 19, 19)


@dataclass(frozen=True)
class Outlook:
    situation: Situation
    guess: State | None  # its hidden parts are made up, so no reading may rest on them
    offers: tuple[Offer, ...] = ()  # those that the writer could answer as the reply began
    done: Option = ()
    knows_hand: bool = True
    knows_board: bool = True

    @classmethod
    def of(cls, situation: Situation) -> "Outlook":
        view = situation.view
        if not view or view.you not in view.in_game or view.winner:
            return cls(situation, None)
        return cls(situation, imagine(view), tuple(offer for offer in view.offers if view.you in offer.open_to))

    @property
    def state(self) -> State:
        assert self.guess is not None
        return self.guess

    @property
    def seat(self) -> Seat:
        assert self.situation.view is not None and self.situation.view.you is not None
        return self.situation.view.you

    @property
    def hand(self) -> Cards:
        return self.state.hands[self.seat]

    @cached_property
    def stage(self) -> str:
        """The kind of decision that the writer owes."""
        if self.guess is None:
            return NO_GAME
        return self.state.task.kind if self.seat in awaited_seats(self.state) else WAITING

    def action(self, form: str, *args: object) -> Action:
        return self.situation.grammar.forms[form](*args)

    def commands(self, text: str) -> list[Option]:
        """Strict commands as the one option, or none if the writer has no such commands here."""
        try:
            return [tuple(read_commands(text, self.situation.context, grammar=self.situation.grammar))]
        except Refusal:
            return []

    def is_open(self, form: str) -> bool:
        """Whether the decision that the writer owes takes this command."""
        return self.guess is not None and form in rulebook_of(self.state.scenario).rules.get(self.stage, ())

    def choices(self, form: str) -> list[Action]:
        """The legal actions of one form, were it the time for them and the writer could pay."""
        if form not in self._choices:
            rules = rulebook_of(self.state.scenario).rules
            rule = rules.get(self.stage, {}).get(form) or rules[AFTER_ROLL].get(form)
            found = [Action(rule.form, args) for args in rule.choices(self.state, self.seat)] if rule else []
            self._choices[form] = found
        return self._choices[form]

    @cached_property
    def _choices(self) -> dict[str, list[Action]]:
        return {}

    def refusal_of(self, action: Action) -> Refusal | None:
        try:
            play(self.state, self.seat, action)
        except Refusal as refusal:
            return refusal
        return None

    def after(self, option: Option) -> "Outlook":
        outlook = self
        for action in option:
            outlook = replace(outlook._after(action), done=(*outlook.done, action))
        return outlook

    def _after(self, action: Action) -> "Outlook":
        if self.guess is None or action.type == "end":
            return self
        if action.type == "plan":
            return replace(self.after(next(iter(self.commands(action.args[0])), ())), done=self.done)
        if action.type not in rulebook_of(self.state.scenario).forms:
            return self
        if action.type == "roll" and self.is_open("roll"):
            return replace(self, guess=self._in_own_turn(), knows_hand=False)
        with suppress(Refusal):
            return self._played(self.state, action)
        with suppress(Refusal):  # so that what follows is read as it was meant, and the rules can explain
            rich = replace(self._in_own_turn(), hands={**self.state.hands, self.seat: _PLENTY})
            after = self._played(rich, action).state
            kept = replace(after, hands=self.state.hands, course=self.state.course, active=self.state.active)
            return replace(self, guess=kept, knows_hand=False)
        return self

    def _played(self, state: State, action: Action) -> "Outlook":
        move = play(state, self.seat, action)
        if not move.reveals or action.type == "accept":
            return replace(self, guess=move.state)
        if move.state.board != state.board:
            unseen = replace(move.state, board=state.board, debts=state.debts, winner=None)
            return replace(self, guess=unseen, knows_hand=False, knows_board=False)
        after = replace(move.state, development=state.development, winner=None)
        return replace(self, guess=after, knows_hand=self.knows_hand and action.type == "buy_card")

    def _in_own_turn(self) -> State:
        rest = self.state.course[1:] if self.state.active == self.seat and not self.state.in_setup else ()
        return replace(self.state, debts=(), course=(Task(AFTER_ROLL, self.seat), *rest), active=self.seat)

"""The game as the writer can foresee it after the earlier commands of a reply."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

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


class Meaning(NamedTuple):
    """What a request may stand for, best first. It is sure only if there is also just one option."""

    options: list[Option]
    is_sure: bool = True


NO_MEANING = Meaning([], is_sure=False)
NOTHING_TO_DO = Meaning([()])


def one_of(actions: list[Action], *, is_sure: bool = True) -> Meaning:
    return Meaning([(action,) for action in actions], is_sure)


@dataclass(frozen=True)
class Outlook:
    situation: Situation
    guess: State | None  # its hidden parts are made up, so no reading may rest on them
    done: Option = ()
    knows_hand: bool = True
    knows_board: bool = True

    @classmethod
    def of(cls, situation: Situation) -> "Outlook":
        view = situation.view
        return cls(situation, imagine(view) if view and view.you in view.in_game and not view.winner else None)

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

    @property
    def stage(self) -> str:
        """The kind of decision that the writer owes."""
        if self.guess is None:
            return NO_GAME
        return self.state.task.kind if self.seat in awaited_seats(self.state) else WAITING

    @property
    def offers(self) -> list[Offer]:
        """Those that the writer may answer."""
        return [offer for offer in self.guess.offers if self.seat in offer.open_to] if self.guess else []

    def action(self, form: str, *args: object) -> Action:
        return self.situation.grammar.forms[form](*args)

    def commands(self, text: str) -> Meaning:
        """Strict commands; no meaning if the writer has no such commands here."""
        try:
            return Meaning([tuple(read_commands(text, self.situation.context, grammar=self.situation.grammar))])
        except Refusal:
            return NO_MEANING

    def is_open(self, form: str) -> bool:
        """Whether the decision that the writer owes takes this command."""
        return self.guess is not None and form in rulebook_of(self.state.scenario).rules.get(self.stage, ())

    def choices(self, form: str) -> list[Action]:
        """The legal actions of one form, were it the time for them and the writer could pay."""
        rules = rulebook_of(self.state.scenario).rules
        rule = rules.get(self.stage, {}).get(form) or rules[AFTER_ROLL].get(form)
        return [Action(rule.form, args) for args in rule.choices(self.state, self.seat)] if rule else []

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
            return replace(self.after(next(iter(self.commands(action.args[0]).options), ())), done=self.done)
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

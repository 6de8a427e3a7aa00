"""Why a command has no place at this moment, and what would work."""

from rules.actions.building import ROLL_FIRST
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.engine.legal import awaited_seats, legal_actions, waiting
from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Action
from rules.frame.rule import Rule
from rules.state.refusal import Refusal, listing
from rules.state.seats import Seat
from rules.state.state import State


def untimely(state: State, seat: Seat, action: Action) -> Refusal:
    if state.winner:
        return Refusal("game_over", f"The game is over: {state.winner} has won.")
    if seat not in state.in_game:
        return Refusal("not_in_game", f"{seat.capitalize()} is not in the game, and gives no commands.")
    if action.type not in rulebook_of(state.scenario).forms:
        return Refusal("not_in_scenario", f"This scenario has no command like `{action}`.")
    waits = waiting(state)
    if seat not in awaited_seats(state):
        awaited = listing([f"{wait.seat} to {wait.ask}" for wait in waits])
        code = "must_wait" if seat == state.active else "not_your_turn"
        return Refusal(code, f"It is not your move: the game is waiting for {awaited}.")
    kind = state.task.kind
    if kind == BEFORE_ROLL and action.type in rulebook_of(state.scenario).rules[AFTER_ROLL]:
        return Refusal(*ROLL_FIRST)
    if kind == AFTER_ROLL and action.type == "roll":
        why = "A paired turn has no roll" if state.is_paired_turn else "The dice have been rolled in this turn"
        return Refusal("already_rolled", f"{why}.")
    ask = next(wait.ask for wait in waits if wait.seat == seat)
    return Refusal("not_now", f"`{action}` is not possible now: you are to {ask}.")


def with_advice(refusal: Refusal, state: State, seat: Seat, rule: Rule | None) -> Refusal:
    """The refusal, followed by legal commands of the same kind, or failing that of any kind."""
    legal = legal_actions(state, seat)
    alike = [action for action in legal if rule and action.type == rule.form.type]
    if rule and rule.hint and alike:
        advice = rule.hint.format(places=listing([action.args[0] for action in alike], "or"))
    elif legal:
        one_of_each = {action.type: action for action in reversed(legal)}
        examples = alike[:3] or list(one_of_each.values())[:4]
        advice = f"You can play {listing([f'`{action}`' for action in examples], 'or')}."
    else:
        return refusal
    return Refusal(refusal.code, f"{refusal.message} {advice}")

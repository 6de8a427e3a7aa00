"""Why a command cannot be played at this moment, and what can."""

from rules.actions.building import ROLL_FIRST
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.engine.legal import ask_of, awaited_seats, legal_actions
from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Action
from rules.frame.rule import Rule
from rules.state.message import CommandText, Listing, Message, SeatName, colour, quoted, sentences
from rules.state.refusal import Refusal
from rules.state.seats import Seat
from rules.state.state import State


def untimely(state: State, seat: Seat, action: Action) -> Refusal:
    command = CommandText(action.command)
    if state.winner:
        return Refusal("game_over", Message("The game is over: {seat} won.", seat=SeatName(state.winner)))
    if seat not in state.in_game:
        return Refusal(
            "not_in_game", Message("{colour} is not in the game, and gives no commands.", colour=colour(seat))
        )
    if action.type not in rulebook_of(state.scenario).forms:
        return Refusal("not_in_scenario", Message("This scenario has no command like `{command}`.", command=command))
    if seat not in awaited_seats(state):
        reports = [ask_of(state, other).report for other in awaited_seats(state)]
        code = "must_wait" if seat == state.active else "not_your_turn"
        return Refusal(code, sentences(Message("It is not your move."), *reports))
    kind = state.task.kind
    if kind == BEFORE_ROLL and action.type in rulebook_of(state.scenario).rules[AFTER_ROLL]:
        return Refusal(*ROLL_FIRST)
    if kind == AFTER_ROLL and action.type == "roll":
        if state.is_paired_turn:
            return Refusal("already_rolled", Message("A paired turn has no roll."))
        return Refusal("already_rolled", Message("The dice have been rolled in this turn."))
    impossible = Message("`{command}` is not possible now.", command=command)
    return Refusal("not_now", sentences(impossible, ask_of(state, seat).request))


def with_advice(refusal: Refusal, state: State, seat: Seat, rule: Rule | None) -> Refusal:
    """The refusal, followed by legal commands of the same kind, or failing that of any kind."""
    legal = legal_actions(state, seat)
    alike = [action for action in legal if rule and action.type == rule.form.type]
    if rule and rule.hint and alike:
        advice = rule.hint.with_params(places=Listing([action.args[0] for action in alike], "or"))
    elif legal:
        one_of_each = {action.type: action for action in reversed(legal)}
        examples = [quoted(action.command) for action in alike[:3] or list(one_of_each.values())[:4]]
        advice = Message("You can play {commands}.", commands=Listing(examples, "or"))
    else:
        return refusal
    return Refusal(refusal.code, refusal.sentence, advice)

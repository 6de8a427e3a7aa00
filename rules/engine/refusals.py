"""Why a command cannot be played at this moment, and what can."""

from rules.actions.bank import BankTrade
from rules.actions.building import ROLL_FIRST
from rules.actions.offers import MakeOffer
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL
from rules.engine.legal import ask_of, awaited_seats, legal_actions
from rules.engine.rulebook import rulebook_of
from rules.frame.forms import Action
from rules.frame.rule import Rule
from rules.state.cards import Cards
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


def with_advice(refusal: Refusal, state: State, seat: Seat, action: Action, rule: Rule | None) -> Refusal:
    """The refusal, followed by the legal commands that are nearest to what was meant. `rule` is None if untimely."""
    legal = legal_actions(state, seat)
    if rule and (advice := _on_cards(refusal, state, seat, action, rule, legal)):
        return Refusal(refusal.code, refusal.sentence, advice)
    alike = _nearest(action, [each for each in legal if rule and each.type == rule.form.type])
    if rule and rule.hint and alike:
        advice = rule.hint.with_params(places=Listing([each.args[0] for each in alike], "or"))
    elif legal:
        one_of_each = {each.type: each for each in reversed(legal)}
        advice = Message("You can play {commands}.", commands=_either(alike[:3] or list(one_of_each.values())[:4]))
    else:
        return refusal
    return Refusal(refusal.code, refusal.sentence, advice)


def _nearest(action: Action, alike: list[Action]) -> list[Action]:
    """Those that keep most of its arguments, the first above all. So a robber keeps its hex, or else its victim."""

    def kept(other: Action) -> list[bool]:
        return [meant is not None and meant == own for meant, own in zip(action.args, other.args, strict=True)]

    most = max(map(kept, alike), default=[])
    return [other for other in alike if kept(other) == most]


def _on_cards(
    refusal: Refusal, state: State, seat: Seat, action: Action, rule: Rule, legal: list[Action]
) -> Message | None:
    """How to get the cards that were wanted, for a purchase that cannot be paid or a trade that the bank refuses."""
    hand, price = state.hands[seat], rule.price(state, seat)
    if refusal.code not in ("not_enough_cards", "wrong_rate") or state.task.kind != AFTER_ROLL:
        return None
    if price:
        wanted, spare = hand.lacking(price), price.lacking(hand)
    elif action.form == BankTrade.form:
        wanted, spare = action.args[1], hand
    else:
        return None
    trades = [each for each in legal if each.form == BankTrade.form]
    trades = [each for each in trades if spare.covers(each.args[0]) and wanted.covers(each.args[1])]
    if not price:
        trades = [each for each in trades if each.args[0].shared_with(action.args[0]).total] or trades
    with_bank = Message("You can trade with the bank: {commands}.", commands=_either(trades[:3])) if trades else None
    give = action.args[0] if not price and hand.covers(action.args[0]) else _one_to_spare(spare, wanted)
    if state.is_paired_turn or give is None:
        return with_bank
    offer = CommandText(MakeOffer.form(give, wanted).command)
    return sentences(with_bank, Message("You can ask the other players with `{command}`.", command=offer))


def _one_to_spare(spare: Cards, wanted: Cards) -> Cards | None:
    kinds = [resource for resource, _ in spare.items() if not wanted.amount(resource)]
    return Cards.of(max(kinds, key=spare.amount)) if kinds else None


def _either(actions: list[Action]) -> Listing:
    return Listing([quoted(action.command) for action in actions], "or")

"""Which judgement decides what."""

from rules.actions.dice import Roll
from rules.actions.discards import DISCARD
from rules.actions.gold import GOLD_CHOICE
from rules.actions.setup import PLACE_ROUTE, PLACE_SETTLEMENT
from rules.actions.turns import AFTER_ROLL, BEFORE_ROLL, End
from rules.bots.strong import card_play, hands, opening, raids, trading, unknown
from rules.bots.strong.choice import Choice
from rules.bots.strong.outlook import Outlook
from rules.bots.strong.spending import next_purchase
from rules.state.message import Message

ROLL = Choice(Roll.form(), Message("to throw the dice"))
END = Choice(End.form())


def best_choice(outlook: Outlook) -> Choice:
    if offers := trading.open_offers(outlook):
        return trading.answer(outlook, offers[0])
    if outlook.may(ROLL.action):
        return _free_pieces(outlook) or card_play.card_before_roll(outlook) or ROLL
    if outlook.may(END.action):
        return (
            unknown.free_deed(outlook, ending_the_turn=False)
            or card_play.card_after_roll(outlook)
            or next_purchase(outlook)
            or unknown.free_deed(outlook, ending_the_turn=True)
            or END
        )
    return ranked_answers(outlook, most=1)[0]


def _free_pieces(outlook: Outlook) -> Choice | None:
    """Pieces left over from Road Building would lapse with the roll."""
    return next_purchase(outlook) if outlook.view.this_turn.free_pieces else None


def ranked_answers(outlook: Outlook, most: int) -> list[Choice]:
    """For a decision that one move settles, best first. `most` only saves work: there may be more."""
    kind = outlook.view.task.kind
    if kind == PLACE_SETTLEMENT:
        return opening.first_sites(outlook)
    if kind == PLACE_ROUTE:
        return opening.first_pieces(outlook)
    if kind == DISCARD:
        return hands.discards(outlook, most)
    if kind == GOLD_CHOICE:
        return hands.gold_choices(outlook, most)
    if kind in (BEFORE_ROLL, AFTER_ROLL):  # another seat's turn, in which only the seat's own offers are left
        return [Choice(action, Message("to take back your offer")) for action in outlook.view.legal]
    return raids.raids(outlook) if raids.is_raid(outlook.view) else unknown.answers(outlook)


def harmless_choice(outlook: Outlook) -> Choice:
    for choice in (ROLL, END):
        if outlook.may(choice.action):
            return choice
    if offers := trading.open_offers(outlook):
        return trading.refusal(offers[0])
    if raids.is_raid(outlook.view):
        return raids.mildest_raid(outlook)
    return ranked_answers(outlook, most=1)[0]

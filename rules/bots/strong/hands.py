"""Which cards to give up on a 7, and which to take when there is a choice."""

from collections.abc import Sequence
from functools import lru_cache

from rules.actions.discards import DISCARD, Discard
from rules.actions.gold import TakeGold, gold_due
from rules.bots.strong.aims import Aim, aims_of, appeal
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.phrases import card_words, to_complete, to_keep, to_save_up_for
from rules.frame.forms import Action
from rules.state.cards import NO_CARDS, Cards
from rules.state.message import Message

SHARES = (1.0, 0.3, 0.1)  # of the best three aims in the worth of a hand


def hand_worth(analysis: Analysis, hand: Cards, aims: Sequence[Aim]) -> float:
    """How near the hand is to the aims, with a trace more for cards that the seat seldom earns."""
    appeals = sorted((appeal(analysis, aim, hand) for aim in aims), reverse=True)
    covered = max((aim.worth * hand.shared_with(aim.price).total / aim.price.total for aim in aims), default=0)
    rarity = sum(amount**0.5 / (4 + analysis.income.earnings[resource]) for resource, amount in hand.items())
    return sum(share * each for share, each in zip(SHARES, appeals, strict=False)) + 0.002 * (covered + rarity)


@lru_cache(maxsize=8)
def distinct_aims(analysis: Analysis) -> list[Aim]:
    """The best aim at each price."""
    by_price: dict[Cards, Aim] = {}
    for aim in aims_of(analysis):
        by_price.setdefault(aim.price, aim)
    return list(by_price.values())[:5]


def discards(analysis: Analysis, most: int) -> list[Choice]:
    """The best discard first; then one for each other aim, and the one that the rules list."""
    aims = distinct_aims(analysis)
    focuses = [aims, *([aim] for aim in aims)] if most > 1 else [aims]
    bundles = [_to_discard(analysis, focus) for focus in focuses] + [analysis.legal("discard")[0].args[0]]
    choices = []
    for cards in list(dict.fromkeys(bundles))[:most]:
        kept = analysis.hand.minus(cards)
        bought = _bought_by(analysis, kept, NO_CARDS)
        choices.append(Choice(Discard.form(cards), to_keep(kept, bought)))
    return choices


def gold_choices(analysis: Analysis, most: int) -> list[Choice]:
    aims, count = distinct_aims(analysis), gold_due(analysis.view, analysis.me)
    focuses = [aims, *([aim] for aim in aims)] if most > 1 else [aims]
    bundles = [cards_to_take(analysis, count, focus) for focus in focuses] + [analysis.legal("gold")[0].args[0]]
    bundles += [Cards.of(resource, count) for resource, stock in analysis.view.bank.items() if stock >= count]
    return [Choice(TakeGold.form(cards), gain_words(analysis, cards)) for cards in list(dict.fromkeys(bundles))[:most]]


def cards_to_take(analysis: Analysis, count: int, aims: Sequence[Aim]) -> Cards:
    taken = NO_CARDS
    for _ in range(count):
        options = [taken.plus(Cards.of(resource)) for resource, _ in analysis.view.bank.minus(taken).items()]
        taken = max(options, key=lambda cards: hand_worth(analysis, analysis.hand.plus(cards), aims))
    return taken


def _to_discard(analysis: Analysis, aims: Sequence[Aim]) -> Cards:
    kept = analysis.hand
    for _ in range(analysis.view.owed(DISCARD, analysis.me)):
        options = [kept.minus(Cards.of(resource)) for resource, _ in kept.items()]
        kept = max(options, key=lambda hand: hand_worth(analysis, hand, aims))
    return analysis.hand.minus(kept)


def gain_words(analysis: Analysis, cards: Cards) -> Message:
    hand = analysis.hand.plus(cards)
    if bought := _bought_by(analysis, hand, analysis.hand):
        return to_complete(bought)
    nearer = (aim for aim in aims_of(analysis) if hand.lacking(aim.price) != analysis.hand.lacking(aim.price))
    aim = next(nearer, None)
    return to_save_up_for(aim.first) if aim else Message("to hold {cards}", cards=card_words(hand))


def _bought_by(analysis: Analysis, hand: Cards, before: Cards) -> Action | None:
    aim = newly_paid_for(aims_of(analysis), hand, before)
    return aim.first if aim else None


def newly_paid_for(aims: Sequence[Aim], hand: Cards, before: Cards) -> Aim | None:
    """The first aim whose next step the hand pays for and the one before did not."""
    return next((aim for aim in aims if hand.covers(aim.first_price) and not before.covers(aim.first_price)), None)

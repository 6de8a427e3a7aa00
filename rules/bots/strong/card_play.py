"""When to play a development card."""

from rules.bots.strong.aims import aims_of
from rules.bots.strong.analysis import Analysis
from rules.bots.strong.choice import Choice
from rules.bots.strong.hands import cards_to_take, distinct_aims, gain_words, hand_worth
from rules.bots.strong.robbing import loss_to_robber
from rules.bots.strong.trophies import knights_to_go
from rules.state.cards import Cards
from rules.state.message import Message

CARDS_WORTH_A_MONOPOLY = 5


def card_before_roll(analysis: Analysis) -> Choice | None:
    """A knight goes first, so that the robber is gone when the dice fall. Other cards wait for what they bring."""
    if not analysis.legal("play_knight"):
        return None
    if loss_to_robber(analysis.view, analysis.me) or knights_to_go(analysis) == 1:
        return knight(analysis)
    holds_better = any(analysis.legal(play) for play in ("play_plenty", "play_roads", "play_monopoly"))
    risks_a_discard = analysis.hand.total == analysis.view.scenario.hand_limit
    return None if holds_better or risks_a_discard else knight(analysis)


def card_after_roll(analysis: Analysis) -> Choice | None:
    if choice := monopoly(analysis, CARDS_WORTH_A_MONOPOLY):
        return choice
    if any(aim.pieces for aim in aims_of(analysis)[:3]) and (choice := road_building(analysis)):
        return choice
    return plenty(analysis) or knight(analysis)


def knight(analysis: Analysis) -> Choice | None:
    plays = analysis.legal("play_knight")
    if not plays:
        return None
    takes_the_army = knights_to_go(analysis) == 1
    return Choice(plays[0], Message("to take the largest army") if takes_the_army else analysis.advised_why(plays[0]))


def road_building(analysis: Analysis) -> Choice | None:
    return next((Choice(action) for action in analysis.legal("play_roads")), None)


def plenty(analysis: Analysis) -> Choice | None:
    plays = analysis.legal("play_plenty")
    if not plays:
        return None
    cards = cards_to_take(analysis, plays[0].args[0].total, distinct_aims(analysis))
    return Choice(plays[0].form(cards), gain_words(analysis, cards))


def monopoly(analysis: Analysis, fewest: int = 1) -> Choice | None:
    theirs = analysis.held_by_rivals
    if analysis.points_to_go <= 2:
        fewest = min(fewest, 2)
    hauls = {play: Cards.of(play.args[0], theirs.amount(play.args[0])) for play in analysis.legal("play_monopoly")}
    plays = [play for play, haul in hauls.items() if haul.total >= fewest]
    if not plays:
        return None
    aims = distinct_aims(analysis)
    best = max(plays, key=lambda play: hauls[play].total * hand_worth(analysis, analysis.hand.plus(hauls[play]), aims))
    return Choice(best, Message("to take {cards} from the others", cards=hauls[best]))

"""The rules in short, by subject."""

from collections.abc import Iterator

from rules import Scenario
from rules.engine.prices import price_list
from rules.frame.twist import twists_of
from rules.state.message import Listing, Message, plural, sentences
from rules.state.names import award_name
from rules.state.table import AWARD_POINTS

HOW_PLACES_ARE_NAMED = Message(
    "Read a hex like a clock: even hours are corners and odd hours edges, so C5.6 is the bottom tip of hex C5."
)

_ROLL = Message(
    "Each turn the dice are rolled, and every hex with that number gives a card to each settlement at its "
    "corners, and two to a city. Gold gives a card of your choice. Then the player trades and builds, and "
    "ends the turn."
)
_ROUTES = Message(
    "Roads run on land and ships at sea, out from your buildings. A settlement needs one of them, and must be "
    "two corners from any other building. Once in a turn you may move a ship from the open end of a line."
)
_BY_SUBJECT = {
    "roll": _ROLL,
    "setup": Message(
        "In set-up each player in turn places a settlement and a road or ship beside it, for free. The order is "
        "reversed in each round, and your last settlement brings a card from each hex that it touches."
    ),
    "settlement": Message(
        "A settlement is worth 1 point, and gets a card when the number of a hex beside it is rolled. It needs a road "
        "or ship of yours, and must be two corners from any other building."
    ),
    "city": Message(
        "A city replaces one of your settlements. It is worth 2 points, and gets two cards in place of one."
    ),
    "road": Message(
        "A road lies on an edge of a land hex, and joins your building or road. It cannot go on past another player's "
        "building, and it meets a ship only at a building of yours."
    ),
    "ship": Message(
        "A ship lies on an edge at sea or on the coast, and joins your building or ship. Once in a turn you may move a "
        "ship from the open end of a line, unless you built it in that turn."
    ),
    "longest_route": Message(
        "The first unbroken line of at least 5 roads and ships is the longest route, worth 2 points until another "
        "player has a longer one. Roads and ships join only at a building of yours."
    ),
    "largest_army": Message(
        "The first player to play 3 knights has the largest army, worth 2 points until another player has played more."
    ),
    "robber": Message(
        "Whoever rolls a 7 or plays a knight moves the robber to another land hex, and steals a card from a player who "
        "has a building there. That hex yields nothing while the robber stays."
    ),
    "gold": Message(
        "When the number of a gold hex is rolled, a settlement there takes a card of your choice, and a city two."
    ),
    "trade": Message(
        "After your roll you may give the bank 4 cards of one kind for any 1, or fewer if you have a harbour. You may "
        "also offer any trade to the other players, and they to you. The first to accept gets it."
    ),
    "harbour": Message(
        "With a building at a 3:1 harbour, the bank takes 3 cards of one kind for any 1. At a 2:1 harbour it takes 2 "
        "cards of the kind that is shown."
    ),
}
_CARDS = {
    "knight": Message("A knight lets you move the robber and steal a card. It also counts towards the largest army."),
    "roads": Message("Road Building gives you two roads or ships for free."),
    "plenty": Message("Year of Plenty lets you take any two cards from the bank."),
    "monopoly": Message("With Monopoly you name a resource, and the other players give you all that they have of it."),
    "point": Message("A point card is worth 1 point. You never play it, and it stays hidden until the game is won."),
}
_PLAYING_CARDS = Message(
    "You may play one development card in your turn, before or after the roll, but not one that you got in that turn."
)


def basics(scenario: Scenario) -> list[Message]:
    return [_winning(scenario), _ROLL, prices(scenario), _ROUTES, _discards(scenario), HOW_PLACES_ARE_NAMED]


def special_rules(scenario: Scenario, name: str | None = None) -> list[Message]:
    twists = [twist for twist in twists_of(scenario) if name in (None, twist.name)]
    return [Message("{title}: {text}", title=twist.title, text=twist.explain()) for twist in twists]


def rule_about(subject: str | None, scenario: Scenario) -> list[Message]:
    if subject is None:
        return [*basics(scenario), *special_rules(scenario)]
    texts = _BY_SUBJECT | {"winning": _winning(scenario), "discard": _discards(scenario)}
    if subject not in texts:
        return special_rules(scenario, subject) or [
            Message("This game has no such rule. `help all` gives all its rules.")
        ]
    is_left_out = subject in ("longest_route", "largest_army") and subject not in scenario.trophies
    if is_left_out or (subject == "ship" and not scenario.pieces.ships):
        return [Message("This game has no such rule. `help all` gives all its rules.")]
    more = Message("This game has special rules too, which `help all` gives.") if scenario.twists else None
    return [sentences(texts[subject], *_price_of(subject, scenario), more)]


def card_text(card: str | None) -> list[Message]:
    if card == "point":
        return [_CARDS[card]]
    return [sentences(_CARDS[card], _PLAYING_CARDS)] if card in _CARDS else [*_CARDS.values(), _PLAYING_CARDS]


def prices(scenario: Scenario, subject: str | None = None) -> Message:
    listed = [Message("{item} for {cards}", item=price.name, cards=price.cards) for price in price_list(scenario)]
    return next(_price_of(subject, scenario), Message("Prices: {prices}.", prices=Listing(listed, "semicolons")))


def _price_of(subject: str | None, scenario: Scenario) -> Iterator[Message]:
    sentence_by_subject = {
        "settlement": ("settle", Message("A settlement costs {cards}.")),
        "city": ("city", Message("A city costs {cards}.")),
        "road": ("road", Message("A road costs {cards}.")),
        "ship": ("ship", Message("A ship costs {cards}.")),
        "card": ("buy_card", Message("A development card costs {cards}.")),
    }
    if subject in sentence_by_subject:
        action_type, sentence = sentence_by_subject[subject]
        yield from (
            sentence.with_params(cards=each.cards) for each in price_list(scenario) if each.action_type == action_type
        )


def _winning(scenario: Scenario) -> Message:
    points = [Message("1 for a settlement, 2 for a city, 1 for a point card")]
    points += [
        Message("{points} for the {award}", points=AWARD_POINTS, award=award_name(award))
        for award in sorted(scenario.trophies)
    ]
    return plural(
        "Be first to {count} point: {sources}.",
        "Be first to {count} points: {sources}.",
        scenario.points,
        sources=Listing(points, "commas"),
    )


def _discards(scenario: Scenario) -> Message:
    return plural(
        "On a 7, anyone with more than {count} card discards half, and the roller steals a card.",
        "On a 7, anyone with more than {count} cards discards half, and the roller steals a card.",
        scenario.hand_limit,
    )

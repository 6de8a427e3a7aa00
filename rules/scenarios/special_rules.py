"""How a scenario differs from the usual game, apart from its twists, which explain themselves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.state.message import Listing, Message, colour, plural
from rules.state.names import card_name
from rules.state.scenario import Prepared, Scenario
from rules.state.seats import SEATS, Pieces, Seat

_PIECES = {
    "roads": plural("Each seat has {count} road, not {usual}.", "Each seat has {count} roads, not {usual}.", 1),
    "ships": plural("Each seat has {count} ship, not {usual}.", "Each seat has {count} ships, not {usual}.", 1),
    "settlements": plural(
        "Each seat has {count} settlement, not {usual}.", "Each seat has {count} settlements, not {usual}.", 1
    ),
    "cities": plural("Each seat has {count} city, not {usual}.", "Each seat has {count} cities, not {usual}.", 1),
}


def differences(scenario: Scenario) -> list[Message]:
    return [*_setup(scenario), *_supplies(scenario), *_prepared(scenario)]


def _setup(scenario: Scenario) -> Iterator[Message]:
    if scenario.setup_rounds == 0:
        yield Message("There is no set-up: play begins at once.")
        return
    if scenario.setup_rounds != Scenario.setup_rounds:
        yield plural(
            "Set-up has {count} round, not {usual}.",
            "Set-up has {count} rounds, not {usual}. Only the last settlement gives starting cards.",
            scenario.setup_rounds,
            usual=Scenario.setup_rounds,
        )
    if scenario.setup_on:
        yield plural(
            "In set-up you settle only on the island at {places}.",
            "In set-up you settle only on the islands at {places}.",
            len(scenario.setup_on),
            places=Listing(scenario.setup_on, most=len(scenario.setup_on)),
        )


def _supplies(scenario: Scenario) -> Iterator[Message]:
    for piece, count, usual in zip(Pieces._fields, scenario.pieces, Pieces(), strict=True):
        if piece == "ships" and count == 0:
            yield Message("There are no ships.")
        elif count != usual:
            yield _PIECES[piece].with_params(count=count, usual=usual)
    standard = replace(scenario, bank=None, deck=None)
    if any(scenario.bank_for(players) != standard.bank_for(players) for players in scenario.players):
        yield plural(
            "The bank holds {count} card of each resource.",
            "The bank holds {count} cards of each resource.",
            scenario.bank or 0,
        )
    if scenario.deck == ():
        yield Message("There are no development cards.")
    elif scenario.deck and any(scenario.deck != standard.deck_for(players) for players in scenario.players):
        yield Message("The deck holds these development cards: {cards}.", cards=_counted(scenario.deck))


def _prepared(scenario: Scenario) -> Iterator[Message]:
    seats = {seat: scenario.prepared[seat] for seat in SEATS[: scenario.players[1]] if seat in scenario.prepared}
    if any(has.settlements + has.cities + has.roads + has.ships for has in seats.values()):
        yield Message("The pieces on the map stand there before play begins.")
    for seat, has in seats.items():
        yield from _prepared_cards(seat, has)


def _prepared_cards(seat: Seat, has: Prepared) -> Iterator[Message]:
    if has.hand.total:
        yield Message("{colour} starts with these cards: {cards}.", colour=colour(seat), cards=has.hand)
    if has.development:
        yield Message(
            "{colour} starts with these development cards: {cards}.",
            colour=colour(seat),
            cards=_counted(has.development),
        )
    if has.knights:
        yield plural(
            "{colour} starts with {count} knight already played.",
            "{colour} starts with {count} knights already played.",
            has.knights,
            colour=colour(seat),
        )


def _counted(cards: tuple[str, ...]) -> Listing:
    counts = Counter(cards).items()
    # Translators: how many there are of a development card, in a list
    return Listing((Message("{card} ({number})", card=card_name(card), number=n) for card, n in counts), "commas")

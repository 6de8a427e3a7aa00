"""The rules and the commands, in short."""

from rules import Scenario
from rules.engine.prices import price_list
from rules.frame.forms import Form
from rules.frame.twist import twists_of
from rules.state.message import CommandText, Listing, Message, plural
from rules.state.names import award_name
from rules.state.table import AWARD_POINTS
from service.delivery.mail_types import Section
from service.games.command_set import command_set

HOW_PLACES_ARE_NAMED = Message(
    "Read a hex like a clock: even hours are corners and odd hours edges, so C5.6 is the bottom tip of hex C5."
)


def help_sections(scenario: Scenario) -> list[Section]:
    commands = tuple(map(command_help, command_set().forms_in(scenario)))
    return [
        Section(Message("The rules in two minutes"), _basics(scenario)),
        special_rules(scenario),
        Section(Message("Commands (one on a line, or joined by semicolons)"), commands),
    ]


def command_help(form: Form) -> Message:
    return Message("{about} Example: `{example}`", about=form.about, example=CommandText(form.example))


def special_rules(scenario: Scenario) -> Section:
    lines = (Message("{title}: {text}", title=twist.title, text=twist.explain()) for twist in twists_of(scenario))
    return Section(Message("Special rules"), tuple(lines))


def _basics(scenario: Scenario) -> tuple[Message, ...]:
    points = [Message("1 for a settlement, 2 for a city, 1 for a point card")]
    points += [
        Message("{points} for the {award}", points=AWARD_POINTS, award=award_name(award))
        for award in sorted(scenario.trophies)
    ]
    prices = [Message("{item} for {cards}", item=price.name, cards=price.cards) for price in price_list(scenario)]
    return (
        plural(
            "Be first to {count} point: {sources}.",
            "Be first to {count} points: {sources}.",
            scenario.points,
            sources=Listing(points, "commas"),
        ),
        Message(
            "Each turn the dice are rolled, and every hex with that number gives a card to each settlement at its "
            "corners, and two to a city. Gold gives a card of your choice. Then the player trades and builds, and "
            "ends the turn."
        ),
        Message("Prices: {prices}.", prices=Listing(prices, "semicolons")),
        Message(
            "Roads run on land and ships at sea, out from your buildings. A settlement needs one of them, and must be "
            "two corners from any other building. Once in a turn you may move a ship from the open end of a line."
        ),
        plural(
            "On a 7, anyone with more than {count} card discards half, and the roller steals a card.",
            "On a 7, anyone with more than {count} cards discards half, and the roller steals a card.",
            scenario.hand_limit,
        ),
        HOW_PLACES_ARE_NAMED,
    )

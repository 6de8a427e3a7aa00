"""The board as a graph, with all else that spares a client the rules."""

from marshmallow import fields

from rules import RESOURCES
from service.api.schemas.answers import ActionSchema, Page
from service.api.schemas.position import Answer, BundleSchema, CardsSchema, HarbourSchema, OfferSchema, TileSchema
from service.api.schemas.words import about, flag, keyed, many, text, texts, whole


class _Drawn(Answer):
    x = whole("To the right. A hex is 104 wide.")
    y = whole("Downwards. A hex is 120 high.")


class HexSchema(TileSchema, _Drawn):
    pips = whole("In how many of the 36 throws its number comes up.")
    island = whole("Land hexes that hang together share a number, from 1.", null=True)
    neighbours = texts("Hexes.")
    corners = texts("Clockwise from the top, so they are its outline.")
    edges = texts("Clockwise from the top.")


class CornerSchema(_Drawn):
    hexes = texts()
    edges = texts()
    neighbours = texts("The corners one step away.")
    is_on_land = flag()
    harbours = texts("What a building here trades.")


class EdgeSchema(_Drawn):
    hexes = texts()
    corners = texts("Its two ends.")
    neighbours = texts("The edges that share an end with it.")
    takes_road = flag("Whether land lies beside it.")
    takes_ship = flag("Whether sea lies beside it.")


class PortSchema(HarbourSchema):
    corners = texts("Where a building uses it.")


class SupplySchema(Answer):
    roads = whole()
    ships = whole()
    settlements = whole()
    cities = whole()


class MarkSchema(Answer):
    place = text()
    symbol = text("What Seapost's own picture draws.")
    meaning = text("For a key or a screen reader.")
    seat = text(null=True)
    label = text("A few characters to write beside it.")


class TwistSchema(Answer):
    title = text()
    rules = text("A paragraph for players.")
    status = texts("Sentences on how things stand.")
    state = fields.Dict(required=True, metadata=about("As in the position."))
    marks = many(MarkSchema)


class BoardSchema(Answer):
    hexes = keyed(HexSchema, "By name.")
    corners = keyed(CornerSchema, "By name.")
    edges = keyed(EdgeSchema, "By name; `x` and `y` are the middle.")
    harbours = many(PortSchema)
    costs = keyed(BundleSchema, "What you pay, by the `type` of the action.")
    rates = fields.Nested(
        CardsSchema, required=True, allow_none=True, metadata=about("How many of each you give the bank for one card.")
    )
    supply = keyed(SupplySchema, "The pieces that each seat has yet to build.")
    offers = many(OfferSchema)
    twists = keyed(TwistSchema, "By name.")


class BoundsSchema(Answer):
    least = whole()
    most = whole()


CountedHandSchema = Answer.from_dict(
    {resource: fields.Nested(BoundsSchema, required=True) for resource in RESOURCES}, name="CountedHand"
)


class KnownSchema(Answer):
    seats = keyed(CountedHandSchema, "How many cards of each resource each seat can hold.")


class SuggestionSchema(Answer):
    letter = text("As in mail. Sent as `text`, it stands for these commands.")
    commands = text("Ready to send.")
    actions = many(ActionSchema, "The same as objects.")
    why = text("Follows the commands in a sentence.")
    places = texts()


class SuggestionPageSchema(Page):
    items = many(SuggestionSchema, "The best first.")

"""What `rules.position` gives."""

from marshmallow import EXCLUDE, Schema, fields

from rules import RESOURCES
from rules.state.cards import DEVELOPMENT_CARDS
from rules.twists import all_twists
from service.api.schemas.words import about, flag, keyed, many, text, texts, whole


class Answer(Schema):
    class Meta:
        unknown = EXCLUDE  # so the document lets a later release add fields


CardsSchema = Answer.from_dict({resource: whole() for resource in RESOURCES}, name="Cards")
BundleSchema = Answer.from_dict({resource: fields.Integer() for resource in RESOURCES}, name="Bundle")
DevelopmentSchema = Answer.from_dict({card: whole() for card in DEVELOPMENT_CARDS}, name="Development")


class TileSchema(Answer):
    terrain = text("A resource, `gold`, `desert`, `sea`, or a twist's face-down terrain.")
    number = whole("The roll on which it produces.", null=True)


class HarbourSchema(Answer):
    at = text("Its edge.")
    trade = text("A resource, at 2 for 1; or `any`, at 3 for 1.")


class OfferSchema(Answer):
    number = whole("What `accept`, `decline` and `withdraw` take.")
    maker = text()
    give = fields.Nested(BundleSchema, required=True, metadata=about("What the maker gives."))
    get = fields.Nested(BundleSchema, required=True, metadata=about("What the maker gets."))
    to = text("The seat to which it was made; null for all.", null=True)
    open_to = texts("The seats that may still accept it.")
    payable = flag("Whether the maker can still pay.")


class HoldingsSchema(Answer):
    points = whole("With point cards only where `development` is shown.")
    cards = whole("How many resource cards it holds.")
    development_cards = whole("How many unplayed development cards it holds.")
    route = whole("The length of its longest route.")
    knights = whole("How many it has played.")
    settlements = texts("Corners.")
    cities = texts("Corners.")
    roads = texts("Edges.")
    ships = texts("Edges.")
    hand = fields.Nested(CardsSchema, metadata=about("Only your own, until someone wins."))
    development = fields.Nested(DevelopmentSchema, metadata=about("Only your own, until someone wins."))


_FromTwists = Answer.from_dict(
    {
        key: fields.Raw(required=True, allow_none=True, metadata=about(f"As in `twists.{name}`; null without it."))
        for name, twist in all_twists().items()
        for key in twist.position_keys
    }
)


class PositionSchema(_FromTwists):  # type: ignore[valid-type,misc]
    turn = whole("0 during set-up, and 1 for red's first turn.")
    active = text("The seat whose turn it is.")
    paired = flag("Whether this is the second, shorter turn of a pair, at a table of five or six.")
    dice = fields.List(fields.Integer(), required=True, allow_none=True, metadata=about("Null before the roll."))
    points_to_win = whole()
    winner = text(null=True)
    won_by = text("`points`, or another way of winning.", null=True)
    robber = text("Its hex; null while it is off the board.", null=True)
    longest_route = text("The seat that holds it.", null=True)
    largest_army = text("The seat that holds it.", null=True)
    bank = fields.Nested(CardsSchema, required=True)
    deck = whole("How many development cards are left.")
    hexes = keyed(TileSchema, "By name, in reading order.")
    harbours = many(HarbourSchema)
    offers = many(OfferSchema, "Those that are open.")
    resigned = texts("Seats.")
    seats = keyed(HoldingsSchema, "By seat, in turn order.")
    twists = fields.Dict(fields.String(), fields.Dict(), required=True, metadata=about("Each one's public state."))

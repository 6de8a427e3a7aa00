"""The boards and situations in which labelled replies are written. The writer plays red."""

from typing import NamedTuple

HEADER = """name = "Plain Words"
about = "A board for reading replies."
players = [3, 3]
points = 10
bank = 30
setup_rounds = {rounds}
{layout}
[twists.pirate]
at = "F1"
"""
SEATS = """[seats.blue]
hand = {{ wood = 1, brick = 1, wool = 2, grain = 1, ore = 2 }}
{blue}
[seats.white]
hand = {{ wood = 2, brick = 2, wool = 1, grain = 1, ore = 1 }}
{white}
[seats.red]
hand = {{ {hand} }}
development = {{ {cards} }}
{red}
"""
WONDERS = "[twists.wonders.theatre]\ncost = { wool = 1 }\n[twists.wonders.wall]\ncost = { brick = 1 }\n"


class Board(NamedTuple):
    names: dict
    layout: str
    pieces: dict  # of each seat; red's settlements end in a gap for one on gold
    on_gold: str
    eight_cards: str
    offer: str  # blue's to red
    second_offers: tuple  # blue's and white's

    def empty(self):
        return HEADER.format(rounds=2, layout=self.layout)

    def prepared(self, hand="wood = 4, brick = 2, wool = 4, grain = 4, ore = 4", cards="", more="", tail=""):
        pieces = {**self.pieces, "red": self.pieces["red"].format(more=more) + tail}
        return HEADER.format(rounds=0, layout=self.layout) + SEATS.format(hand=hand, cards=cards, **pieces)

    def situations(self):
        """The scenario, then steps: a seat and its commands, or a seat and what the dice must leave it awaited for."""
        cards = self.prepared(cards="knight = 1, roads = 1, plenty = 1, monopoly = 1")
        blues_turn = ["red? turn", "red: end", "blue? turn"]
        blue, white = self.second_offers
        return {
            "invite": (self.prepared(), []),
            "setup": (self.empty(), []),
            "before_roll": (cards, []),
            "robber": (cards, ["red: play knight"]),
            "turn": (self.prepared(), ["red? turn"]),
            "discard": (self.prepared(hand=self.eight_cards), ["red? discard"]),
            "gold": (self.prepared(more=f', "{self.on_gold}"'), ["red? gold"]),
            "offer": (self.prepared(), [*blues_turn, f"blue: offer {self.offer} to red"]),
            "two_offers": (self.prepared(), ["red? turn", f"blue: offer {blue}", f"white: offer {white}"]),
            "waiting": (self.prepared(), blues_turn),
            "confirm": (self.prepared(), ["red? turn"]),
            "free_roads": (cards, ["red: play roads"]),
            "cards_in_turn": (cards, ["red? turn"]),
            "own_offer": (self.prepared(), ["red? turn", "red: offer 1 wool for 1 brick"]),
            "rich": (self.prepared(hand="wood = 9, brick = 9, wool = 9, grain = 9, ore = 9"), ["red? turn"]),
            "big_discard": (self.prepared(hand="wood = 4, brick = 2, wool = 1, ore = 4"), ["red? discard"]),
            "two_gold": (self.prepared(tail=f'\ncities = ["{self.on_gold}"]'), ["red? gold"]),
            "wonders": (self.prepared() + WONDERS, ["red? turn"]),
            "wonder_claimed": (self.prepared() + WONDERS, ["red? turn", "red: claim theatre"]),
        }


BOARDS = {
    "first": Board(
        {"red": "Alena", "blue": "Pavel", "white": "Jörg"},
        '''map = """
sea   sea     sea     sea     sea     sea    sea
   sea    wood6   grain5  ore9    sea    gold4   sea
sea   brick4  ore10   wool3   grain8  sea    wool11
   sea    grain9  wool12  wood5   sea    sea     sea
sea   sea     ore6    brick11 desert  sea    sea
   sea    sea     sea     sea     sea    sea     sea
"""''',
        {
            "blue": 'settlements = ["D3.6"]',
            "white": 'settlements = ["D4.6", "D2.8"]\nships = ["D2.7"]',
            "red": 'settlements = ["B2.4", "B4.4"{more}]\nroads = ["B2.5", "C2.3"]\nships = ["B5.7"]',
        },
        on_gold="B6.2",
        eight_cards="wood = 2, brick = 1, wool = 3, grain = 2",
        offer="1 wool for 1 ore",
        second_offers=("1 wool for 1 ore", "1 wood for 1 grain"),
    ),
    "harbours": Board(
        {"red": "Martin", "blue": "Zuzana", "white": "René"},
        '''map = """
sea   sea     sea     sea     sea     sea     sea     sea
   sea    gold10  sea     wool8   brick5  grain11 sea     sea
sea   ore12   sea     grain6  wood9   ore4    desert  sea
   sea    sea     sea     brick10 wool2   wood3   sea     sea
sea   sea     sea     wood4   ore8    grain5  sea     sea
   sea    sea     sea     sea     sea     sea     sea     sea
"""
harbours = [{ at = "B4.9", trade = "wool" }, { at = "E5.5", trade = "any" }]''',
        {
            "blue": 'settlements = ["D4.6"]',
            "white": 'settlements = ["D5.6", "D6.4"]\nships = ["D6.3"]',
            "red": 'settlements = ["B4.8", "B5.4"{more}]\nroads = ["B5.5", "C5.3"]\nships = ["B3.5"]',
        },
        on_gold="B2.12",
        eight_cards="wood = 1, wool = 2, grain = 3, ore = 2",
        offer="1 brick for 1 grain",
        second_offers=("1 ore for 1 wood", "1 brick for 1 wool"),
    ),
    "third": Board(
        {"red": "Klára", "blue": "Tomáš", "white": "Nina"},
        '''map = """
sea   sea     sea     sea     sea     sea     sea     sea
   sea    ore11   wood8   grain3  desert  sea     sea     sea
sea   wool4   brick12 wool10  ore2    sea     sea     sea
   sea    wood3   grain11 brick6  sea     sea     sea     sea
sea   sea     wool5   sea     sea     gold9   ore4    sea
   sea    sea     sea     sea     sea     sea     sea     sea
"""
harbours = [{ at = "C5.5", trade = "grain" }]''',
        {
            "blue": 'settlements = ["B2.4"]\nroads = ["B2.3"]',
            "white": 'settlements = ["B3.2", "C2.10"]\nships = ["C2.9"]',
            "red": 'settlements = ["D2.4", "C5.6"{more}]\nroads = ["D2.3", "C3.5"]\nships = ["D4.3"]',
        },
        on_gold="E6.6",
        eight_cards="wood = 3, brick = 2, wool = 1, ore = 2",
        offer="1 grain for 1 wood",
        second_offers=("1 brick for 1 ore", "1 grain for 1 wool"),
    ),
}

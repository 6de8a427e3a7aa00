"""The board and the situations in which the labelled replies are written. The writer is Alena, who plays red."""

NAMES = {"red": "Alena", "blue": "Pavel", "white": "Jörg"}
BOARD = '''name = "Plain Words"
about = "A board for reading replies."
players = [3, 3]
points = 10
bank = 30
setup_rounds = {rounds}
map = """
sea   sea     sea     sea     sea     sea    sea
   sea    wood6   grain5  ore9    sea    gold4   sea
sea   brick4  ore10   wool3   grain8  sea    wool11
   sea    grain9  wool12  wood5   sea    sea     sea
sea   sea     ore6    brick11 desert  sea    sea
   sea    sea     sea     sea     sea    sea     sea
"""
[twists.pirate]
at = "F1"
'''
SEATS = """[seats.blue]
settlements = ["D3.6"]
hand = {{ wood = 1, brick = 1, wool = 2, grain = 1, ore = 2 }}
[seats.white]
settlements = ["D4.6", "D2.8"]
ships = ["D2.7"]
hand = {{ wood = 2, brick = 2, wool = 1, grain = 1, ore = 1 }}
[seats.red]
settlements = ["B2.4", "B4.4"{more}]
roads = ["B2.5", "C2.3"]
ships = ["B5.7"]
hand = {{ {hand} }}
development = {{ {cards} }}
"""
MONTHS = {
    "en": "January February March April May June July August September October November December",
    "cs": "ledna února března dubna května června července srpna září října listopadu prosince",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
}


def prepared(hand="wood = 4, brick = 2, wool = 4, grain = 4, ore = 4", cards="", more=""):
    return BOARD.format(rounds=0) + SEATS.format(hand=hand, cards=cards, more=more)


CARDS = prepared(cards="knight = 1, roads = 1, plenty = 1, monopoly = 1")
# The scenario, then steps: a seat and its commands, or a seat and what the dice must leave it awaited for.
SITUATIONS = {
    "invite": (prepared(), []),
    "setup": (BOARD.format(rounds=2), []),
    "before_roll": (CARDS, []),
    "robber": (CARDS, ["red: play knight"]),
    "turn": (prepared(), ["red? turn"]),
    "discard": (prepared(hand="wood = 2, brick = 1, wool = 3, grain = 2"), ["red? discard"]),
    "gold": (prepared(more=', "B6.2"'), ["red? gold"]),
    "offer": (prepared(), ["red? turn", "red: end", "blue? turn", "blue: offer 1 wool for 1 ore to red"]),
    "two_offers": (prepared(), ["red? turn", "blue: offer 1 wool for 1 ore", "white: offer 1 wood for 1 grain"]),
    "waiting": (prepared(), ["red? turn", "red: end", "blue? turn"]),
}

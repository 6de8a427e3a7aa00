"""One map on which every twist has something to do, with each twist's keys for it.

From the corner C3.2 of the home island, ships run C4.11, C4.1 to the islet C5 at C4.2, then C5.11, C5.1 along its
coast. Rows E and G are alike. The desert B1 cuts off A1.
"""

from tests.rules.table import Table, has, scenario_text

SOUND = """
    grain12 sea     sea     sea     sea     sea     sea
        desert  ore5    sea     sea     sea     sea
    wool6   wood11  grain9  sea     ore4    sea     gold10
        brick10 wood3   sea     sea     sea     sea
    grain4  ore9    brick5  sea     wool8   sea     sea
        wool10  grain8  sea     sea     sea     sea
    wood5   brick11 wool3   sea     wood9   sea     sea
"""
FOGGY = SOUND.replace("ore5    sea     sea     sea", "ore5    sea     sea     fog")  # B5
BLANK_ISLETS = {"ore4": "ore", "wool8": "wool"}  # C5 and E5


def lane(row):
    edges = [f"{row}4.11", f"{row}4.1", f"{row}5.11", f"{row}5.1"]
    return {"lane": edges, "beachhead": f"{row}4.2", "fortress": f"{row}5.2"}


KEYS = {
    "awards": {"longest_route": False, "largest_army": False},
    "barren": {"islands": ["C7"]},
    "cloth": {"villages": [{"at": "C5.12", "number": 2}]},
    "crossings": {"between": ["C2", "C5"]},
    "desert_border": {},
    "dice_deck": {},
    "discard_limit": {"cards": 3},
    "fleet": {"path": ["C4", "D4", "D3"]},
    "fog": {"terrain": {"ore": 1, "gold": 1, "sea": 1}, "numbers": [6, 9]},
    "fortresses": {"red": lane("C"), "blue": lane("E"), "white": lane("G")},
    "free_harbours": {"by": "seats"},
    "friendly_robber": {},
    "gifts": {"points": ["C5.9"], "cards": ["C5.11"], "harbours": [{"at": "C4.1", "trade": "ore"}]},
    "island_bonus": {},
    "no_setup": {"corners": ["C1.8"]},
    "number_bag": {"main": "C2", "numbers": [9]},
    "pirate": {"at": "G7"},
    "wonders": {"wall": {"cost": {"brick": 1}, "needs": {"sites": ["C3.2"]}}},
}

SAILOR = has(settlements="C3.2", ships="C4.11", hand="6 wood 6 wool 2 brick 2 grain")


def keys_with(*names, **changed):
    """Scenario keys with these twists on. A keyword switches a twist on, and changes some of its keys."""
    twists = {name: KEYS[name] | changed.get(name, {}) for name in (*names, *changed)}
    drawing = FOGGY if "fog" in twists else SOUND
    for numbered, blank in BLANK_ISLETS.items() if "number_bag" in twists else ():
        drawing = drawing.replace(numbered, blank)
    return {"map": drawing, "twists": twists, "setup_on": ["C2"]}


def text_of(keys, **more):
    return scenario_text(keys, **{"players": [3, 3]} | more)


def rolled(keys, **more):
    """Red, a sailor unless it is given, has rolled a 12."""
    table = Table(keys, **{"red": SAILOR} | more)
    table.play("red: roll => 6 6")
    return table


def go_round(table, red_rolls="6 6"):
    """End red's turn, and come back to it."""
    table.play("red: end")
    come_back(table, red_rolls)


def come_back(table, red_rolls="6 6"):
    for seat in table.state.in_game[1:]:
        table.play(f"{seat}: roll => 6 6", f"{seat}: end")
    table.play(f"red: roll => {red_rolls}")

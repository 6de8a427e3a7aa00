"""What makes a voyage worth its ships."""

from rules import new_game, view_for
from rules.bots.strong.aims import aims_of
from rules.bots.strong.analysis import Analysis
from tests.rules.bots.tables import position, shipped

PORT = '[seats.red]\nsettlements = ["B4.4"]\n'


def worth_of_the_gift_at(edge, *others):
    gifts = f"[twists.gifts]\npoints = {[edge, *others]}\n"
    analysis = Analysis(view_for(position(gifts + PORT), "red"), seed=0)
    return next(aim.worth for aim in aims_of(analysis) if aim.place == edge and str(aim.why) == "for a gift point")


def test_a_goal_is_worth_more_if_another_lies_just_beyond_it():
    alone = worth_of_the_gift_at("B5.5")
    assert worth_of_the_gift_at("B5.5", "B5.3") > alone
    assert worth_of_the_gift_at("B5.5", "D1.9") == alone


def test_blank_land_counts_as_unexplored():
    view = view_for(new_game(shipped("greater-catan"), 4, b"seed"), "red")
    blank = {hex_ for hex_ in view.board.land - view.board.numbers.keys() if view.board.terrain[hex_] != "desert"}
    assert len(blank) == 18
    assert Analysis(view, seed=0).unexplored == blank

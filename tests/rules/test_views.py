import pytest

import rules
from tests.rules.table import STRAIT, Table, has

BLUE = has(settlements="C3.2", hand="2 ore", development="1 point")


def shown_to(table, seat):
    return rules.position(rules.view_for(table.state, seat))


def test_only_the_viewer_sees_its_hand_and_its_point_cards():
    table = Table(STRAIT, blue=BLUE)
    assert shown_to(table, "blue")["seats"]["blue"]["points"] == 2
    for viewer in ("red", None):
        blue = shown_to(table, viewer)["seats"]["blue"]
        assert (blue["points"], blue["cards"], blue["development_cards"]) == (1, 2, 1)
        assert "hand" not in blue and "development" not in blue


def test_only_thief_and_victim_see_the_stolen_card():
    table = Table(STRAIT, blue=BLUE)
    stole = table.play("red: roll => 3 4", "red: robber C3 blue").events[-1]
    seen = {seat: rules.event_for(stole, seat).resource for seat in ("red", "blue", "white", None)}
    assert seen == {"red": "ore", "blue": "ore", "white": None, None: None}


def test_all_see_whether_the_maker_of_an_offer_can_still_pay():
    table = Table(STRAIT, red=has(hand="4 wool"))
    table.play("red: roll => 1 1", "red: offer 1 wool for 1 ore", "red: trade 4 wool for 1 wood")
    assert [offer["payable"] for offer in shown_to(table, "white")["offers"]] == [False]


@pytest.mark.parametrize("viewer", ["red", "blue", "white"])
def test_an_imagined_state_gives_the_view_that_it_was_imagined_from(viewer):
    table = Table(STRAIT, red=has(hand="3 wool 2 wood", development="1 roads"), blue=BLUE, white=has(hand="4 grain"))
    table.play("red: roll => 1 1", "red: offer 2 wool for 1 ore")
    view = rules.view_for(table.state, viewer)
    assert rules.view_for(rules.imagine(view), viewer) == view

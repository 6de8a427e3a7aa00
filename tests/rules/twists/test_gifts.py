import rules
from tests.rules.table import Table, has
from tests.rules.twists.sound import SAILOR, go_round, keys_with, rolled


def gifts(**keys):
    return keys_with(gifts={"points": [], "cards": [], "harbours": []} | keys)


def harbour(at, trade):
    return {"at": at, "trade": trade}


def test_a_point_goes_to_the_first_ship_and_stays_won_when_it_moves_on():
    table = rolled(gifts(points=["C4.1"]))
    table.play("red: ship C4.1")
    go_round(table)
    table.play("red: move C4.1 to C3.3", "red: ship C4.1")
    table.expect("red.points = 2, twists.gifts.points = none, twists.gifts.points_won = 1 red")


def test_a_moved_ship_wins_a_gift_but_a_road_does_not():
    table = rolled(gifts(points=["C3.3", "C3.1"]))
    table.play("red: road C3.3", "red: move C4.11 to C3.1")
    table.expect("red.points = 2, twists.gifts.points = C3.3")


def test_a_gift_card_counts_as_bought_in_this_turn():
    table = rolled(gifts(cards=["C4.1"]))
    assert table.play("red: ship C4.1 => knight").reveals
    table.refuses("red: play knight", "card_too_new")
    go_round(table)
    table.play("red: play knight")


def test_a_gift_card_won_in_setup_is_not_shown_to_the_next_seat():
    table = Table(gifts(cards=["C4.11"]), setup_rounds=1)
    table.play("red: settle C3.2", "red: ship C4.11 => monopoly")
    assert rules.view_for(table.state, "blue").bought == ()


def test_cards_are_kept_back_for_the_gifts():
    red = SAILOR | has(hand="1 wood 3 wool 2 grain 2 ore")
    table = rolled(gifts(cards=["C4.1"]), red=red, deck={"knight": 2})
    table.play("red: buy card")
    table.refuses("red: buy card", "deck_empty")
    table.play("red: ship C4.1 => knight")


def test_a_harbour_is_a_debt_and_works_at_once():
    table = rolled(gifts(harbours=[harbour("C4.1", "wool")]), harbours=[harbour("C3.5", "ore")])
    table.play("red: ship C4.1")
    assert table.legal("red") == [table.named("harbour C3.1 wool")]
    table.refuses("red: end", "not_now")
    table.refuses("red: harbour C3.3 wool", "too_close")
    table.refuses("red: harbour C4.11 wool", "not_a_coast")
    table.refuses("red: harbour G3.3 wool", "not_connected")
    table.refuses("red: harbour C3.1 ore", "no_such_harbour")
    table.play("red: harbour C3.1", "red: trade 2 wool for 1 ore")


def test_harbours_are_kept_until_a_settlement_gives_them_a_coast():
    keys = gifts(harbours=[harbour("C4.1", "wool"), harbour("C5.11", "any")])
    table = rolled(keys, harbours=[harbour("C3.3", "ore")])
    table.play("red: ship C4.1", "red: ship C5.11")
    table.expect("twists.gifts.harbours_held.red = wool any")
    table.play("red: settle C4.2")
    table.refuses("red: harbour C5.11", "name_harbour")
    table.play("red: harbour C5.11 any")
    table.expect("twists.gifts.harbours_held.red = wool")
    table.play("red: end")


def test_a_gift_harbour_with_no_trade_is_dealt_face_up_and_serves_no_one():
    table = rolled(gifts(harbours=[{"at": "C3.3"}]), pool={"harbours": {"wool": 1}})
    assert table.position["twists"]["gifts"]["harbours"] == [harbour("C3.3", "wool")]
    table.refuses("red: trade 2 wool for 1 ore", "wrong_rate")

import pytest

from rules import Cards
from service.games.history.log import mainline
from tests.service.api.client import Client

CITY = Cards(grain=2, ore=3)


@pytest.fixture
def table(world):
    """Red has rolled, and the next two rolls give nothing."""
    game, seats = world.rolled_game()

    class Table:
        id, users = game, seats

        def play(self, seat, commands):
            result = world.play(game, seats[seat], commands)
            assert result.refusal is None, result.refusal
            return result

        def refusal(self, seat, commands):
            return world.play(game, seats[seat], commands).refusal.code

        def orders(self, seat):
            return [order.command for order in world.load(game).player_at(seat).book.orders]

        @property
        def moves(self):
            return [entry.line.partition(" =>")[0] for entry in mainline(world.load(game))[2:]]

        @property
        def state(self):
            return world.load(game).state

    return Table()


def test_a_plan_is_carried_out_on_its_owners_turn_once_it_can_be_paid(world, table):
    table.play("blue", "plan build a city at D1.8")
    world.give(table.id, blue=CITY)
    assert table.moves == []
    table.play("red", "end")
    assert table.moves == ["red: end", "blue: roll", "blue: city D1.8"] and table.orders("blue") == []
    assert (
        "We played `city D1.8` for you, by your order `plan city D1.8`" in world.new_mail(table.users["blue"])[-1].text
    )


def test_a_later_plan_waits_for_an_earlier_one(world, table):
    table.play("red", "plan city B2.4; plan road B2.7")
    assert table.moves == []
    table.play("red", "cancel 1")
    assert table.moves == ["red: road B2.7"]


def test_a_plan_whose_place_is_taken_is_dropped_and_its_owner_told(world, table):
    table.play("white", "plan road B1.9; plan road B1.7; plan road B1.5; plan road B2.7")
    table.play("red", "road B2.7")
    assert "plan road B2.7" not in table.orders("white") and len(table.orders("white")) == 3
    table.play("red", "end")
    table.play("blue", "end")
    assert "We dropped your order `plan road B2.7`. There is already" in world.new_mail(table.users["white"])[-1].text


def test_a_hopeless_plan_gets_a_warning_and_does_not_hold_up_the_next(world, table):
    assert "would be dropped" in str(table.play("blue", "plan city B2.4").applied[0].note)
    table.play("blue", "plan city D1.8")
    world.give(table.id, blue=CITY)
    table.play("red", "end")
    assert table.moves[-1] == "blue: city D1.8"


@pytest.mark.parametrize(
    ("hand", "passes"),
    [(Cards(ore=3), True), (Cards(wood=1, brick=1), False), (Cards(wood=1, ore=4), False), (Cards(ore=4), True)],
)
def test_auto_pass_ends_only_a_turn_in_which_nothing_can_be_built_even_through_the_bank(world, table, hand, passes):
    table.play("blue", "auto pass on")
    world.give(table.id, blue=hand)
    table.play("red", "end")
    assert ("blue: end" in table.moves) == passes


def test_auto_pass_waits_after_three_rounds_with_no_command(world):
    empty = 'name = "Empty"\nplayers = [2, 2]\npoints = 4\nsetup_rounds = 0\nmap = "ore2"\n'
    game, seats = world.game("Alice", "Bob", source=empty)
    world.work()
    world.arrange(game, robber="A1", debts=())  # so that a 7 asks nothing
    for user in seats.values():
        world.play(game, user, "auto pass on")
    world.work()
    loaded = world.load(game)
    assert loaded.state.turn == loaded.game.last_command_turn + 3 * 2 + 1


def test_a_post_stands_in_the_active_players_turn_mail_until_it_is_taken(world, table):
    table.play("white", "post 1 brick for 1 ore")
    table.play("red", "end")
    mail = world.new_mail(table.users["blue"])[-1]
    assert mail.kind == "turn" and "you give 1 ore and get 1 brick" in mail.text
    world.reply(mail, "accept 2")
    assert table.state.hands["white"] == Cards(brick=1, ore=1) and table.orders("white") == []


def test_an_offer_that_matches_a_post_trades_at_once_and_only_once(table):
    table.play("white", "post 1 brick for 1 wood")
    table.play("red", "offer 1 wood for 1 brick")
    assert table.state.hands["white"] == Cards(wood=1, brick=1)
    assert table.state.offers == () and table.orders("white") == []


def test_cancelling_a_post_withdraws_its_offer(table):
    table.play("white", "post 1 brick for 1 ore")
    table.play("white", "cancel all")
    assert table.moves == ["white: offer 1 brick for 1 ore", "white: withdraw 1"]


def test_an_offer_with_an_end_waits_for_the_answers_and_plans_run_first(world, table):
    world.give(table.id, red=Cards(wood=1, grain=2, ore=2))
    table.play("red", "plan city B2.4; offer 1 wood for 1 ore; end")
    table.play("white", "decline 1")
    assert table.state.active == "red"
    table.play("blue", "accept 1")
    assert table.moves[-4:] == ["blue: accept 1", "red: city B2.4", "red: end", "blue: roll"]


def test_the_trade_window_closes_a_turn_with_no_time_out(world, table):
    table.play("red", "offer 1 wood for 1 ore; end")
    world.wait(hours=11)
    table.play("red", "end when answered")
    assert table.state.active == "red"
    world.wait(hours=1)
    assert table.state.active == "blue" and world.load(table.id).player_at("red").timeouts == 0


def test_a_trade_window_never_outlasts_the_deadline(world, table):
    world.wait(hours=47)
    table.play("red", "offer 1 wood for 1 ore; end")
    world.wait(hours=1)
    assert table.state.active == "blue" and world.load(table.id).player_at("red").timeouts == 0


@pytest.mark.parametrize(
    ("order", "kept"), [("keep 3 ore 2 grain", Cards(grain=2, ore=3)), ("keep 4 wool 9 wood", None), ("on", None)]
)
def test_a_seven_is_answered_by_the_order(world, table, order, kept):
    table.play("white", f"auto discard {order}")
    world.give(table.id, white=Cards(wool=4, grain=2, ore=3))
    world.load_dice(table.id, 7)
    table.play("red", "end")
    hand = table.state.hands["white"]
    assert hand.total == 5 and hand == (kept or hand) and ("wool" not in order or hand.wool == 4)
    table.play("blue", "robber D2; end")
    assert "`auto discard off` stops that" in world.new_mail(table.users["white"])[-1].text


def test_a_discard_mail_offers_the_order_that_would_spare_the_question(world, table):
    world.give(table.id, white=Cards(wool=8))
    world.load_dice(table.id, 7)
    table.play("red", "end")
    mail = world.new_mail(table.users["white"])[-1]
    world.reply(mail, next(line for line in mail.ready_made if line.endswith("auto discard on")))
    assert table.orders("white") == ["auto discard on"] and table.state.hands["white"] == Cards(wool=4)


def test_gold_is_taken_in_the_order_named(world, table):
    world.arrange(table.id, cities={**table.state.cities, "white": frozenset({"B4.4"})})
    table.play("white", "auto gold ore then wheat")
    world.load_dice(table.id, 4)
    table.play("red", "end")
    assert table.moves[-1] == "white: gold 1 grain 1 ore"


def test_auto_roll_overrides_the_default_both_ways(world, table):
    table.play("red", "auto roll on")
    table.play("blue", "auto roll off")
    table.play("red", "end")
    assert table.moves == ["red: end"]
    world.load_dice(table.id, 2, 3)
    table.play("blue", "roll; end")
    world.load_dice(table.id, 3)
    table.play("white", "end")
    assert table.moves[-1] == "red: roll"


def test_orders_keep_their_numbers_and_fall_with_their_submission(table):
    table.play("blue", "auto pass on; plan buy card; post 1 ore for 1 wool; cancel 2")
    assert "3: `post 1 ore for 1 wool`" in str(table.play("blue", "orders").applied[0].note)
    assert table.refusal("blue", "cancel all; end") == "not_your_turn"
    assert table.refusal("blue", "cancel 2") == "no_such_order"
    assert table.refusal("blue", "plan end") == "cannot_plan"
    assert len(table.orders("blue")) == 2


def test_a_seat_has_twenty_orders(table):
    table.play("blue", "plan buy card;" * 20)
    assert table.refusal("blue", "auto pass on") == "too_many_orders"


def test_over_rest_a_brisk_game_shows_each_caller_only_their_own_orders(world):
    alice = Client(world.app, world.token(world.user("Alice")))
    game = alice.post("games", {"scenario": "classic", "bots": 1, "pace": "brisk"}).json
    assert [order["command"] for order in game["orders"]] == ["auto roll on", "auto discard on", "auto gold on"]
    changed = alice.post(f"games/{game['id']}/actions", {"actions": [{"type": "auto_pass", "switch": "on"}]}).json
    assert changed["orders"][-1]["number"] == 4 and changed["version"] == game["version"]


def test_a_post_made_while_a_bot_plays_the_seat_stands_when_its_maker_is_back(table):
    table.play("blue", "leave")
    table.play("blue", "post 1 ore for 1 wool; back")
    assert table.orders("blue") == ["post 1 ore for 1 wool"]

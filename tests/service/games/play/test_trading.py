"""The market as people meet it: replies that post, bots at the table, and what the mails say."""

import pytest

from rules import Cards
from service.games.play.quick_replies import moves_to_suggest

NEARLY_A_CITY = Cards(wood=1, grain=2, ore=2)


class Table:
    """Red has rolled, and the next two rolls give nothing. The seats in `bots` have been left to bots."""

    def __init__(self, world, bots=(), **hands):
        self.world = world
        self.id, self.users = world.rolled_game()
        for seat in bots:
            self.play(seat, "leave")
        world.give(self.id, **hands)
        world.arrange(self.id, development=dict.fromkeys(self.users, ()), deck=())  # so a city is the aim
        for seat in self.users:
            self.mails(seat)

    def play(self, seat, commands):
        result = self.world.play(self.id, self.users[seat], commands)
        assert result.refusal is None, result.refusal

    def mails(self, seat):
        return self.world.new_mail(self.users[seat])

    def replies(self, seat):
        loaded = self.world.load(self.id)
        return [reply.commands for reply in moves_to_suggest(loaded, loaded.player_at(seat))]

    def orders(self, seat):
        return [order.command for order in self.world.load(self.id).player_at(seat).book.orders]

    @property
    def state(self):
        return self.world.load(self.id).state


def test_a_turn_mail_says_what_one_card_would_build_and_how_to_get_it(world):
    table = Table(world, blue=NEARLY_A_CITY, white=Cards(ore=2))
    table.play("red", "end")
    (mail,) = table.mails("blue")
    assert "If you got 1 ore, you could build a city." in mail.text
    assert 'Reply "post 1 wood for 1 ore; end" (a)' in mail.text
    assert 'Reply "offer 1 wood for 1 ore"' in mail.text and 'Reply "end"' in mail.text


def test_a_card_that_nobody_holds_is_posted_for_and_not_asked_for(world):
    table = Table(world, blue=NEARLY_A_CITY)
    table.play("red", "end")
    assert "you could build a city, but nobody else holds any now" in table.mails("blue")[0].text
    first, *others = table.replies("blue")
    assert first == "post 1 wood for 1 ore; end" and "offer 1 wood for 1 ore" not in others


def test_five_grain_get_more_than_end(world):
    first, *others = Table(world, red=Cards(grain=5)).replies("red")
    assert first.startswith("post 1 grain for 1 ") and "end" in others
    assert any(reply.startswith("offer 1 grain for 1 ") for reply in others)


def test_first_replies_trade_with_no_wait_and_no_receipt(world):
    table = Table(world, red=Cards(), blue=NEARLY_A_CITY, white=Cards(brick=3, wool=1, grain=1, ore=1))
    table.play("red", "end")
    assert world.reply(table.mails("blue")[-1], "a") == []
    (mail,) = table.mails("white")
    assert "you give 1 ore and get 1 wood. It is a fair trade, and you could then build a road." in mail.text
    assert table.replies("white")[0].startswith("accept 1; ") and 'Reply "offer 1 ore for 1 wood' not in mail.text
    assert world.reply(mail, "a") == []
    assert table.state.hands["blue"].covers(Cards(grain=2, ore=3)) and table.state.active == "red"
    assert "accepted your offer" in table.mails("blue")[-1].subject


def test_the_first_reply_takes_back_a_post_that_no_longer_helps_and_keeps_one_that_does(world):
    table = Table(world, red=NEARLY_A_CITY)
    table.play("red", "post 1 grain for 1 brick")
    assert table.replies("red")[0] == "cancel 1; post 1 wood for 1 ore; end"
    table.play("red", "cancel 1; post 1 wood for 1 ore")
    assert table.replies("red")[0] == "end"


def test_a_full_book_gets_no_reply_that_would_be_refused(world):
    table = Table(world, red=NEARLY_A_CITY)
    table.play("red", "; ".join(["plan city B2.4"] * 20))
    assert table.replies("red")[0] == "end"


@pytest.mark.parametrize(
    ("offer", "verdict", "first"),
    [
        ("1 brick for 1 wood", "It is a fair trade", "accept 1"),
        ("1 brick for 2 ore", "It is not a fair trade", "decline 1"),
        ("1 brick for 1 ore", "It is a poor trade for you", "offer "),
        ("1 brick for 1 wool", "You do not hold the cards for it", "decline 1"),
    ],
)
def test_the_mail_about_an_offer_says_whether_it_is_fair(world, offer, verdict, first):
    table = Table(world, red=Cards(brick=2, ore=1), blue=NEARLY_A_CITY)
    table.play("red", f"offer {offer} to blue")
    (mail,) = table.mails("blue")
    assert verdict in mail.text and table.replies("blue")[0].startswith(first)
    assert verdict in world.browser(table.users["blue"]).get(f"/games/{table.id}").text


def test_an_accepted_counter_offer_is_titled_as_accepted(world):
    table = Table(world)
    table.play("red", "offer 1 wood for 2 ore")
    table.mails("blue")
    table.play("blue", "offer 1 ore for 1 wood")
    table.play("red", "accept 2")
    (mail,) = table.mails("blue")
    assert "accepted your offer" in mail.subject and "you gave 1 ore and got 1 wood" in mail.text


class TestWithBots:
    @pytest.fixture
    def table(self, world):
        """It is blue's turn, and white's bot has posted."""
        table = Table(world, ["white"], red=Cards(), blue=Cards(ore=3), white=NEARLY_A_CITY)
        table.play("red", "end")
        return table

    def test_a_bots_post_is_in_the_one_turn_mail_and_can_be_taken_at_once(self, world, table):
        (mail,) = table.mails("blue")
        assert mail.kind == "turn" and "you give 1 ore and get 1 wood" in mail.text
        world.reply(mail, "accept 1")
        assert table.state.hands["white"] == Cards(grain=2, ore=3)

    def test_a_post_that_came_to_nothing_is_no_news(self, table):
        table.play("blue", "decline 1; end")
        (mail,) = table.mails("red")
        assert "Turn 2" in mail.text and "offer 1)" not in mail.text and "declined" not in mail.text

    def test_a_bot_posts_once_in_a_turn(self, table):
        table.play("blue", "decline 1")
        table.play("blue", "orders")
        assert table.state.offers_made == 1

    def test_a_refusal_is_mailed_as_an_answer_while_a_post_stands(self, table):
        table.mails("blue")
        table.play("blue", "offer 1 ore for 1 brick to red")
        table.play("red", "decline 2")
        assert ["Your offer is answered" in mail.subject for mail in table.mails("blue")] == [True]

    def test_a_counter_offer_comes_in_the_one_answer(self, world):
        table = Table(world, ["white"], red=Cards(ore=2), white=NEARLY_A_CITY)
        table.play("red", "offer 1 ore for 2 grain to white")
        (mail,) = table.mails("red")
        assert "An offer from" in mail.subject and "you give 1 ore and get 1 wood" in mail.text
        assert [(offer.give, offer.get) for offer in table.state.offers] == [(Cards(wood=1), Cards(ore=1))]

    def test_a_counter_offer_holds_up_no_turn(self, world):
        table = Table(world, ["white"], red=Cards(ore=2), white=NEARLY_A_CITY)
        table.play("red", "offer 1 ore for 2 grain to white; end")
        assert table.mails("red") == [] and table.state.active == "blue"

    def test_a_bot_takes_a_good_post_and_asks_no_person_in_its_turn(self, world):
        table = Table(world, ["blue"], red=Cards(ore=1), blue=NEARLY_A_CITY, white=Cards(ore=3))
        table.play("red", "end")
        assert [mail.kind for mail in table.mails("white")] == ["turn"] and table.mails("red") == []
        assert all(logged.event.to == "white" for logged in world.log(table.id) if logged.event.type == "offered")
        table = Table(world, ["blue"], red=Cards(ore=1), blue=NEARLY_A_CITY)
        table.play("red", "post 1 ore for 1 wood; end")
        assert [mail.kind for mail in table.mails("red")] == []
        assert table.state.hands["red"] == Cards(wood=1) and table.state.cities["blue"]

    @pytest.mark.parametrize(("orders", "is_said"), [("remarks off", False), ("remarks off; remarks on", True)])
    def test_its_remark_can_be_turned_off(self, world, orders, is_said):
        table = Table(world, ["white"], red=Cards(ore=2), white=NEARLY_A_CITY)
        table.play("red", f"{orders}; offer 1 ore for 1 wood to white")
        (mail,) = table.mails("red")
        page = world.browser(table.users["red"]).get(f"/games/{table.id}").text
        assert "accepted your offer" in mail.subject
        assert ("” said " in mail.text) == ("” said " in page) == is_said


def test_a_reply_that_posts_can_be_sent_back_to_the_api_as_json(world):
    table = Table(world, red=NEARLY_A_CITY)
    table.play("red", "post 1 grain for 1 brick")
    client, headers = world.app.test_client(), {"Authorization": f"Bearer {world.token(table.users['red'])}"}
    first = client.get(f"/api/v1/games/{table.id}/suggestions", headers=headers).json["items"][0]
    answer = client.post(f"/api/v1/games/{table.id}/actions", json={"actions": first["actions"]}, headers=headers)
    assert answer.status_code == 200 and table.orders("red") == ["post 1 wood for 1 ore"]

"""How the bot bargains."""

from dataclasses import replace
from itertools import pairwise, permutations

import pytest

from rules import RESOURCES, Cards, apply, event_for, parse, view_for
from rules.actions.offers import MakeOffer, OfferAccepted
from rules.actions.turns import TurnBegan
from rules.bots.simulation import play_game
from rules.bots.strong import StrongBot
from rules.engine.hosting import MAX_OFFERS_A_TURN, offers_can_be_made, seats_to_answer
from tests.rules.bots.tables import STRONG, position, shipped

NEARLY_A_CITY = "grain = 2, ore = 2, wood = 2"
TWO_CITIES = 'cities = ["B4.2", "C4.4"]'
FOUR_CITIES = 'cities = ["B4.2", "C4.4", "B6.6", "C2.10"]'


class Table:
    """Red has rolled. Each seat's bot is told what that seat has seen."""

    def __init__(self, red, blue, *, more_of_red="", bots=("red", "blue")):
        seats = f'[seats.red]\nsettlements = ["D2.4"]\nhand = {{ {red} }}\n{more_of_red}\n'
        self.state = position(seats + f'[seats.blue]\nsettlements = ["B2.4"]\nhand = {{ {blue} }}\n')
        self.state = replace(self.state, deck=())  # so that a city is the aim
        self.events, self.bots = [], bots

    def play(self, seat, command):
        self.state, events = apply(self.state, seat, parse(command, self.state)[0])
        self.events += events
        return command

    def bot(self, seat):
        return STRONG.informed([event_for(event, seat) for event in self.events], bots=self.bots)

    def move(self, seat):
        return self.play(seat, self.bot(seat).choose(view_for(self.state, seat)).command)

    def answer(self, offer):
        """All of blue's moves, until red's offer is settled."""
        self.play("red", f"offer {offer}")
        moves = []
        while seats_to_answer(self.state)[0] == "blue" or any(each.maker == "red" for each in self.state.offers):
            moves.append(self.move("blue"))
        return moves


def test_it_asks_a_bot_for_the_card_that_completes_its_city():
    table = Table(NEARLY_A_CITY, "ore = 4")
    assert table.move("red") == "offer 1 wood for 1 ore to blue"


def test_it_asks_no_person_and_nobody_unless_it_is_informed():
    assert Table(NEARLY_A_CITY, "ore = 4", bots=["red"]).move("red") == "end"
    assert Table(NEARLY_A_CITY, "ore = 4", bots=[]).move("red") == "end"


def test_it_does_not_ask_for_what_the_count_rules_out():
    assert Table(NEARLY_A_CITY, "wood = 4").move("red") == "end"


@pytest.mark.parametrize("remembers", [True, False])
def test_after_a_refusal_it_raises_its_offer_once_and_then_plays_on(remembers):
    table = Table(NEARLY_A_CITY, "ore = 4")
    moves = []
    while (move := table.move("red")) != "end":
        moves.append(move)
        table.play("blue", f"decline {len(moves)}")
        table.events = table.events if remembers else []
    assert moves == ["offer 1 wood for 1 ore to blue", "offer 2 wood for 1 ore to blue"][: 1 + remembers]


def test_it_counters_once_with_what_it_can_spare():
    table = Table("ore = 2", NEARLY_A_CITY, bots=["blue"])
    assert table.answer("1 ore for 2 grain") == ["offer 1 wood for 1 ore", "decline 1"]
    table.answer("1 ore for 1 grain")
    assert table.answer("1 ore for 2 wood") == ["decline 5"], "it has made its two offers of this turn"


def test_it_takes_back_its_own_offer_before_it_accepts_another():
    table = Table("ore = 2", NEARLY_A_CITY, bots=["blue"])
    table.play("blue", "offer 1 wood for 1 ore")
    assert table.answer("1 ore for 1 wood") == ["withdraw 1", "accept 2"]


@pytest.mark.parametrize(
    ("pieces", "offer", "answer"),
    [
        ("", "1 ore for 1 wood", "accept 1"),
        (TWO_CITIES, "1 ore for 1 wood", "decline 1"),
        (TWO_CITIES, "2 ore for 1 wood", "accept 1"),
        (FOUR_CITIES, "3 ore for 1 wood", "decline 1"),
    ],
)
def test_a_leader_pays_more_and_a_seat_near_the_win_gets_nothing(pieces, offer, answer):
    assert Table("ore = 3", NEARLY_A_CITY, more_of_red=pieces).answer(offer)[-1] == answer


def test_it_posts_for_its_city_but_not_to_a_leader():
    def posts(pieces):
        table = Table("ore = 3", NEARLY_A_CITY, more_of_red=pieces)
        return [post.command for post in table.bot("blue").posts(view_for(table.state, "blue"))]

    assert (posts(""), posts(TWO_CITIES), posts(FOUR_CITIES)) == (["offer 1 wood for 1 ore"], [], [])


def test_a_second_trade_in_a_round_costs_a_card_more():
    table = Table("ore = 3, brick = 1", "grain = 2, ore = 1, wood = 4")
    assert table.answer("1 ore for 1 wood")[-1] == "accept 1"
    assert table.answer("1 ore for 1 wood")[-1].startswith("decline")
    assert table.answer("1 brick 1 ore for 1 wood")[-1].startswith("accept")


class Milker(StrongBot):
    """It tries small offers that favour it, whenever it is asked to move, and otherwise plays well."""

    def choose(self, view):
        made = view.this_turn.offers_by.count(view.you)
        if offers_can_be_made(view) and made < MAX_OFFERS_A_TURN and view.hand.total:
            pairs = [pair for pair in permutations(RESOURCES, 2) if view.hand.amount(pair[0])]
            give, get = pairs[(view.turn + made) % len(pairs)]
            return MakeOffer.form(Cards.of(give), Cards.of(get, 1 + (made % 3 == 0)))
        return super().choose(view)


def test_a_run_of_small_offers_milks_it_of_nothing():
    taken = []

    def watch(move):
        trades = [event for event in move.events if event.type == "offer_accepted" and event.maker == "red"]
        taken.extend((move.state.turn, trade) for trade in trades)

    played = play_game(shipped("new-shores", turn_limit=60), [Milker(), STRONG, STRONG], 1, watch)
    assert played.offers > 100 and taken
    for bot in ("blue", "white"):
        turns = [turn for turn, trade in taken if trade.seat == bot]
        assert all(later - turn >= 3 for turn, later in pairwise(turns)), "one in a round at most, so no circle"
        assert sum(trade.get.total - trade.give.total for _, trade in taken if trade.seat == bot) <= 2


def test_it_pays_two_for_one_only_to_build_at_once_and_not_for_ever():
    def answer(red, times_before):
        table = Table(red, "ore = 2")
        lost = OfferAccepted("red", 0, "blue", Cards(ore=1), Cards(wood=2))
        table.events = [lost] * times_before + [TurnBegan("blue", 0, paired=False), TurnBegan("red", 1, paired=False)]
        table.play("blue", "offer 1 ore for 2 wood")
        return table.move("red")

    assert [answer(NEARLY_A_CITY, times) for times in range(3)] == ["accept 1", "accept 1", "decline 1"]
    assert answer("grain = 2, ore = 1, wood = 2", 0) == "decline 1"


def test_four_of_them_trade_and_make_few_offers_in_vain():
    games = [play_game(shipped("new-shores"), [STRONG] * 4, seed) for seed in range(3)]
    trades, offers = sum(game.trades for game in games), sum(game.offers for game in games)
    assert 8 * len(games) <= trades <= offers <= 5 * trades

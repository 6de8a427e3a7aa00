import random
from dataclasses import replace

import pytest

import rules
from rules import Cards
from rules.state.events import event_from_json
from tests.rules.invariants import random_move
from tests.rules.table import STRAIT, Table, has
from tests.rules.test_random_games import GAMES

SOURCES = GAMES | {slug: (rules.shipped_scenarios()[slug], 4) for slug in ("wonders", "forgotten-tribe", "cloth-trade")}


def seen_by(viewer, events):
    return [rules.event_for(event, viewer) for event in events]


def count_for(viewer, state, events):
    return rules.count_cards(rules.view_for(state, viewer), seen_by(viewer, events))


def random_game(name, seed, moves=300):
    """Each state with the events so far."""
    source, players = SOURCES[name]
    chance, events = random.Random(seed), []
    state = rules.new_game(rules.read_scenario(source), players, str(seed).encode())
    for _ in range(moves):
        if not state.winner:
            state, new = rules.apply(state, *random_move(state, chance, resign_chance=0.002))
            events = events + new
            yield state, events


def lies_within(count, hands):
    return all(hand.covers(count.least[seat]) and count.most[seat].covers(hand) for seat, hand in hands.items())


@pytest.mark.parametrize("name", SOURCES)
def test_the_events_tell_every_change_to_a_hand(name):
    states = list(random_game(name, seed=1, moves=600))
    (first, told), (last, events) = states[0], states[-1]
    hands = {**first.hands, None: first.bank}
    for event in events[len(told) :]:
        for giver, taker, cards in event_from_json(event.to_stored()).transfers():
            hands[giver], hands[taker] = hands[giver].minus(cards), hands[taker].plus(cards)
    assert hands == {**last.hands, None: last.bank}


@pytest.mark.parametrize("name", SOURCES)
def test_the_true_hand_lies_within_the_count_from_any_stretch_of_events(name):
    chance = random.Random(name)
    for state, events in list(random_game(name, seed=2))[::4]:
        viewer = chance.choice([*state.seats, None])
        whole, part = (count_for(viewer, state, events[start:]) for start in (0, chance.randrange(len(events))))
        assert lies_within(whole, state.hands) and lies_within(part, state.hands)
        assert lies_within(part, whole.least) and lies_within(part, whole.most), "more events never tell less"


@pytest.mark.parametrize("name", ["classic", "new-shores", "wonders"])
def test_the_count_is_exact_until_a_card_is_stolen_unseen(name):
    for state, events in list(random_game(name, seed=3))[::5]:
        for viewer in state.seats:
            if all(viewer in event.witnesses() for event in events if event.type == "stole"):
                assert count_for(viewer, state, events) == (state.hands, state.hands)


@pytest.mark.parametrize("name", ["classic", "six seats", "fleet"])
def test_an_imagined_state_fits_the_view_and_the_count(name):
    for seed, (state, events) in enumerate(list(random_game(name, seed=4))[::4]):
        view, count = rules.view_for(state, "blue"), count_for("blue", state, events)
        guess = rules.imagine(view, seed, count)
        assert lies_within(count, guess.hands)
        assert (guess.bank, rules.view_for(guess, "blue").card_counts) == (view.bank, view.card_counts)


@pytest.mark.parametrize("name", ["classic", "six seats"])
def test_twin_games_that_differ_in_a_stolen_card_give_the_others_the_same_count(name):
    source, players = SOURCES[name]
    chance, events, twins = random.Random(5), [], 0
    state = rules.new_game(rules.read_scenario(source), players, b"twins")
    while twins < 5:
        seat, action = random_move(state, chance, resign_chance=0)
        after, new = rules.apply(state, seat, action)
        for stole in (event for event in new if event.type == "stole"):
            for other in set(state.hands[stole.victim].singles()) - {stole.resource}:
                twin, twin_new = rules.apply(state, seat, action, [other])
                twins += 1
                assert twin.hands != after.hands
                for viewer in {*state.seats, None} - set(stole.witnesses()):
                    assert count_for(viewer, twin, events + twin_new) == count_for(viewer, after, events + new)
        state, events = after, events + new


class TestAfterASteal:
    """Blue shows 1 wood and 1 ore, by offering them, and red then steals the wood. White watches."""

    @pytest.fixture(autouse=True)
    def steal(self):
        red = has(hand="1 brick", settlements="C2.10", development="1 knight")
        self.table = Table(STRAIT, red=red, blue=has(settlements="C3.2", hand="1 wood 1 ore"))
        self.events = []
        self.play("red: roll => 1 1", "blue: offer 1 wood 1 ore for 1 wool", "red: play knight")
        self.play("red: robber C3 blue => wood")

    def play(self, *lines):
        for line in lines:
            self.events += self.table.play(line).events

    def count(self):
        return count_for("white", self.table.state, self.events)

    def test_the_card_may_be_either(self):
        count = self.count()
        assert (count.least["red"], count.most["red"]) == (Cards(brick=1), Cards(wood=1, brick=1, ore=1))
        assert (count.least["blue"], count.most["blue"]) == (Cards(), Cards(wood=1, ore=1))

    def test_spending_it_settles_both_hands(self):
        self.play(f"red: {next(each for each in rules.legal_actions(self.table.state, 'red') if each.type == 'road')}")
        assert self.count() == (self.table.state.hands, self.table.state.hands)

    def test_a_purchase_that_was_stored_without_its_price_starts_the_count_anew(self):
        self.play(f"red: {next(each for each in rules.legal_actions(self.table.state, 'red') if each.type == 'road')}")
        self.events = [replace(event, paid=None) if event.type == "laid" else event for event in self.events]
        assert self.count() == count_for("white", self.table.state, [])

    def test_events_that_cannot_have_led_to_the_view_are_not_counted(self):
        self.events *= 3
        assert self.count() == count_for("white", self.table.state, [])

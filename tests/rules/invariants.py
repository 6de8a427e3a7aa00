"""Random games, and what must hold after each of their moves under any scenario."""

import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import rules
from rules import RESOURCES, Cards
from rules.engine.moves import play
from rules.engine.rulebook import rulebook_of
from rules.language.replay import play_line
from rules.language.slots import Context
from rules.state.events import event_from_json
from rules.twists.fortresses import Fortresses
from tests.rules.twists.material import check_material, full_deck

# The legal list holds only some of the ways to say these (R46).
_PARTLY_LISTED = ("offer", "resign", "discard", "gold", "trade")


class Referee:
    """Plays moves and checks each. The costly checks are made on the share of them that `thoroughness` gives."""

    def __init__(self, scenario, players, seed, thoroughness=1.0):
        self.chance, self.thoroughness = random.Random(seed), thoroughness
        self.start = self.state = rules.new_game(scenario, players, str(seed).encode())
        self.moves = []
        self.cards_gone = Counter(["knight"] * sum(self.state.knights.values()))

    def play(self, seat, action, results=()):
        state = self.state
        if self.chance.random() < self.thoroughness:
            move = self._play_thoroughly(seat, action, results)
        else:
            move = play(state, seat, action, results)
        self.cards_gone.update(event.card for event in move.events if event.type == "card_played")
        self.cards_gone.update(state.development[seat] if action.type == "resign" else ())
        self.state = move.state
        self.moves.append(move)
        check_cards(self.state, self.cards_gone)
        check_pieces(self.state)
        check_material(self.start, move)

    def play_at_random(self, most_moves, resign_chance=0.004):
        for _ in range(most_moves):
            if not self.state.winner:
                self.play(*random_move(self.state, self.chance, resign_chance))

    def _play_thoroughly(self, seat, action, results):
        state = self.state
        saved = json.dumps(rules.save_state(state))
        check_snapshot(state, saved)
        check_legal_list(state, self.chance)
        check_twists_can_be_shown(state)
        move = play(state, seat, action, results)
        check_nothing_leaks(move, self.chance)
        assert play_line(state, move.line).state == move.state
        assert json.dumps(rules.save_state(state)) == saved, "the earlier state was changed"
        assert all(event.text() and event_from_json(event.to_json()) == event for event in move.events)
        return move


def play_checked(scenario, players, seed, most_moves=200, resign_chance=0.004):
    """Play at random, checking everything after each move. Returns the moves."""
    referee = Referee(scenario, players, seed)
    referee.play_at_random(most_moves, resign_chance)
    return referee.moves


def random_move(state, chance, resign_chance=0.0):
    """A kind of move is picked first, so that building is not drowned by the many trades."""
    forms, seat = rulebook_of(state.scenario).forms, chance.choice(state.in_game)
    if chance.random() < resign_chance:
        return seat, forms["resign"]()
    if state.task.kind == "turn" and not state.is_paired_turn and state.hands[seat].total and chance.random() < 0.1:
        give = chance.choice(state.hands[seat].singles())
        get = chance.choice([resource for resource in RESOURCES if resource != give])
        return seat, forms["offer"](Cards.of(give), Cards.of(get))
    moves = [(seat, action) for seat in state.seats for action in rules.legal_actions(state, seat)]
    kind = chance.choice(sorted({action.type for _, action in moves}))
    return chance.choice([(seat, action) for seat, action in moves if action.type == kind])


def check_cards(state, gone):
    """`gone` counts the development cards that were played or left with a seat."""
    total = state.bank
    for hand in state.hands.values():
        assert min(hand) >= 0
        total = total.plus(hand)
    assert min(state.bank) >= 0 and total == state.scenario.bank_for(len(state.seats))
    held = Counter(card for cards in state.development.values() for card in cards)
    assert held + gone + Counter(state.deck) == full_deck(state)


def check_pieces(state):
    board = state.board
    places = [
        place
        for kind in (state.settlements, state.cities, state.roads, state.ships)
        for seat in state.seats
        for place in kind[seat]
    ]
    assert len(places) == len(set(places))
    buildings = state.all_buildings()
    assert buildings <= board.land_corners
    fortresses = state.scenario.twist(Fortresses)  # a file may put one right beside its beachhead
    spaced = buildings - {lane.fortress for lane in fortresses.lanes.values()} if fortresses else buildings
    assert all(spaced.isdisjoint(board.grid.next_corners[corner]) for corner in spaced)
    for seat in state.seats:
        assert min(state.supply(seat)) >= 0
        assert state.roads[seat] <= board.road_edges and state.ships[seat] <= board.ship_edges


def check_snapshot(state, saved):
    assert rules.load_state(json.loads(saved), state.scenario) == state


def check_twists_can_be_shown(state):
    view = rules.view_for(state, state.active)
    assert json.loads(json.dumps(rules.position(view))) == rules.position(view)
    for twist in state.scenario.twists:
        meanings, purposes = (
            [mark.meaning for mark in twist.marks(view)],
            [goal.why for goal in twist.advise(view, state.active)],
        )
        assert all(map(str, {twist.title, twist.explain(), *twist.status(view), *meanings, *purposes}))
        places = [each.place for each in (*twist.marks(view), *twist.advise(view, state.active)) if each.place]
        assert state.board.grid.points.keys() >= set(places)


def check_legal_list(state, chance, sample=3):
    """A sample of the listed commands of each kind is accepted, and a sample of the unlisted ones is refused."""
    assert all(rules.legal_actions(state, wait.seat) for wait in rules.waiting(state)) and rules.waiting(state)
    for seat in state.seats:
        legal = rules.legal_actions(state, seat)
        assert len(legal) == len(set(legal))
        for kind in sorted({action.type for action in legal}):
            alike = [action for action in legal if action.type == kind]
            for action in chance.sample(alike, min(sample, len(alike))):
                assert rules.parse(action.command, state) == [action]
                rules.apply(state, seat, action)
    book = rulebook_of(state.scenario)
    for seat in (rules.waiting(state)[0].seat, chance.choice(state.seats)):
        legal = rules.legal_actions(state, seat)
        pool = book.rules[state.task.kind] if chance.random() < 0.8 else book.forms
        for kind in chance.choices([kind for kind in pool if kind not in _PARTLY_LISTED] or ["end"], k=sample):
            action = _any_action(book.forms[kind], state, seat, chance)
            if action not in legal:
                _check_refused(state, seat, action, legal)


def _check_refused(state, seat, action, legal):
    """It may be accepted only as another spelling of a listed move, as when a lone victim is left out."""
    with suppress(rules.Refusal):
        assert play(state, seat, action).action in legal


def _any_action(form, state, seat, chance):
    """Places are drawn from around the seat's pieces, where the rules have most to decide."""
    grid = state.board.grid
    corners = grid.ends_of(state.roads[seat] | state.ships[seat]) | state.buildings(seat) or grid.corners
    values = {
        "hex": lambda: chance.choice(grid.hexes),
        "corner": lambda: chance.choice(sorted(corners)),
        "edge": lambda: chance.choice(sorted(grid.edges_from(corners))),
        "seat": lambda: chance.choice(state.seats),
        "number": lambda: chance.randint(max(0, state.offers_made - 2), state.offers_made + 1),
        "resource": lambda: chance.choice(RESOURCES),
        "word": lambda: chance.choice(["folly", *sorted(Context.of(state).words)]),
        "cards": lambda: Cards.from_singles(chance.choices(RESOURCES, k=chance.randint(1, 3))),
    }

    def value(slot):
        if slot.optional and chance.random() < 0.5:
            return None
        return chance.choice(slot.choices) if slot.choices else values[slot.kind]()

    return form(*map(value, form.slots))


def twin_of(state, viewer, chance):
    """A state that differs only in what the viewer may not know."""
    others = [seat for seat in state.seats if seat != viewer]
    offering = {offer.maker for offer in state.offers}  # whether they can pay is public
    mixed = [seat for seat in others if seat not in offering]
    cards = [card for seat in mixed for card in state.hands[seat].singles()]
    deck = [*state.deck, *(card for seat in others for card in state.development[seat])]
    chance.shuffle(cards)
    chance.shuffle(deck)
    hands = {seat: Cards.from_singles(cards.pop() for _ in range(state.card_count(seat))) for seat in mixed}
    development = {seat: tuple(sorted(deck.pop() for _ in state.development[seat])) for seat in others}
    return replace(
        state,
        hands=state.hands | hands,
        development=state.development | development,
        deck=tuple(sorted(deck)),
        bought=state.bought if viewer == state.active else (),
        seed=chance.randbytes(8),
        draws={},
    )


def check_nothing_leaks(move, chance):
    """Twin states look the same, and so do the events of a steal or a draw that gave another card."""
    state = move.before
    viewer = chance.choice([None, *state.seats])
    twin = twin_of(state, viewer, chance)
    assert rules.view_for(twin, viewer) == rules.view_for(state, viewer)
    assert rules.waiting(twin) == rules.waiting(state)

    if {event.type for event in move.events} & {"stole", "card_drawn"} and len(move.results) == 1:
        other = play(replace(state, seed=chance.randbytes(8)), move.seat, move.action)
        if move.state.winner or other.state.winner:
            return
        for onlooker in {None, *state.seats} - {move.seat, move.action.values.get("victim")} | {None}:
            assert _seen(move, onlooker) == _seen(other, onlooker)


def _seen(move, seat):
    events = [rules.event_for(event, seat) for event in move.events]
    return [(event.to_json(), event.text()) for event in events], rules.view_for(move.state, seat)

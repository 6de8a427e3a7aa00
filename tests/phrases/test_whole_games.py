"""On a full board, every ready-made reply of a game is put into sentences and read back."""

import pytest

import rules
from rules.bots.strong.bot import StrongBot
from rules.engine.legal import awaited_seats
from service.games.reading.reader import read_reply
from tests.phrases.judging import commands, situation_at
from tests.phrases.sentences import in_sentences


@pytest.mark.parametrize("seed", [b"9", b"10"])
def test_each_is_read_as_it_was_meant(seed):
    state = rules.new_game(rules.read_scenario(rules.shipped_scenarios()["new-shores"]), 3, seed)
    names, read = dict(zip(state.seats, ["Ann", "Bob", "Albatross bot"], strict=True)), set()
    while not state.winner:
        seat = awaited_seats(state)[0]
        here = situation_at(state, names, seat)
        suggestions = StrongBot().suggest(here.view)
        for suggestion in suggestions:
            if words := in_sentences(suggestion.commands):
                assert commands(read_reply(words, here).actions) == suggestion.commands, words
                read |= {action.type for action in suggestion.actions}
        state = rules.run(state, seat, suggestions[0].actions).state
    assert read >= {"settle", "city", "road", "trade", "buy_card", "robber", "end"}

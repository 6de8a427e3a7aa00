"""Commands as each language writes them read back to exactly themselves."""

import random
from dataclasses import replace

import pytest

import rules
from rules.engine.legal import awaited_seats
from rules.language.reading import read_commands
from service.games.reading.reader import read_reply
from service.games.reading.spelling import as_english, spelled
from service.games.reading.words.vocabulary import languages
from tests.phrases.judging import grammar, situation_at

OTHER_LANGUAGES = [language for language in languages() if language != "en"]
SAME_IN_SOME_LANGUAGES = {"stop", "name"}


def read_back(command, situation, language):
    reading = read_reply(spelled(command, language), replace(situation, language=language))
    return "; ".join(action.command for action in reading.actions)


@pytest.mark.parametrize("name", rules.shipped_scenarios())
def test_every_legal_action_of_a_game_reads_back(name):
    scenario = rules.read_scenario(rules.shipped_scenarios()[name])
    state = rules.new_game(scenario, scenario.players[0], name.encode())
    chance, seen, read = random.Random(name), set(), set()
    for _ in range(250):
        seat = awaited_seats(state)[0]
        legal = rules.legal_actions(state, seat)
        for action in (each for each in legal if each not in seen):
            seen.add(action)
            for language in OTHER_LANGUAGES:
                assert spelled(action.command, language) != action.command
                assert as_english(spelled(action.command, language)) == action.command
            if action.type not in read:  # the whole reader is slower, so it reads one action of each form
                read.add(action.type)
                for language in languages():
                    assert read_back(action.command, situation_at(state, seat=seat), language) == action.command
        state, _ = rules.apply(state, seat, chance.choice(legal))
        if state.winner:
            break


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_the_example_of_every_form_is_translated_and_reads_back(language):
    scenario = rules.read_scenario(rules.shipped_scenarios()["wonders"])
    situation = replace(situation_at(rules.new_game(scenario, 3, b"test")), is_invited=True)
    for form in grammar().forms.values():
        assert spelled(form.example, language) != form.example or form.type in SAME_IN_SOME_LANGUAGES
        [meant] = read_commands(form.example, situation.context, grammar=grammar())
        assert read_back(form.example, situation, language).lower() == meant.command.lower()


def test_several_commands_and_talk_keep_their_order_and_words():
    commands = "trade 4 wool for 1 brick; plan city B2.4; say Ahoj; konec tahu"
    assert spelled(commands, "cs") == "vyměň s bankou 4 vlny za 1 cihlu; plán město B2.4; vzkaz: Ahoj; konec tahu"
    assert as_english(spelled(commands, "cs")) == commands


@pytest.mark.parametrize("text", ["", "plan", "turn_limit", "settle CORNER", "{x}"])
def test_what_is_no_command_stays_as_it_is(text):
    assert [spelled(text, language) for language in ("cs", "de", "fr")] == [text] * 3

"""Orders and dates as people type them. It is 5 January 2027."""

import pytest

from rules import Refusal
from service.games.play.submit import read
from service.games.reading.situations import Asked
from service.games.reading.submissions import Prose


@pytest.fixture
def commands_in(world):
    loaded = world.load(world.game("Alice", "Bob")[0])

    def commands_in(typed):
        reading = read(loaded, loaded.players[0], Prose(typed, Asked()))
        if reading.refusal:
            raise reading.refusal
        return "; ".join(action.command for action in reading.actions)

    return commands_in


def test_a_day_is_read_in_any_spelling_that_leaves_no_doubt(commands_in):
    for typed in ("2027-01-12", "2027/1/12", "12 January 2027", "12th of Jan", "Jan. 12th", "January 12, 2027"):
        assert commands_in(f"away until {typed}; end") == "away until 2027-01-12; end", typed


def test_a_day_with_no_year_is_the_next_one(commands_in):
    assert commands_in("away until 2 Jan") == "away until 2028-01-02"


def test_a_day_that_is_in_doubt_or_does_not_exist_is_refused(commands_in):
    for typed in ("12/01/2027", "2027-02-30", "2027-00-10", "30 February", "27-01-12"):
        with pytest.raises(Refusal, match="as in `away until 2027-01-05`"):
            commands_in(f"away until {typed}")


def test_a_switch_may_be_written_as_one_word(commands_in):
    assert commands_in("Autoroll on, auto-pass off") == "auto roll on; auto pass off"

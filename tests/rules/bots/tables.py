"""Small prepared positions, and whole games seen move by move."""

from dataclasses import replace

from rules import BOTS, apply, new_game, parse, read_scenario, run, shipped_scenarios, view_for, waiting

STRONG = BOTS["strong"]()

COVES = '''
name = "Coves"
about = "An island, and an islet one hex away."
players = [2, 4]
points = 10
setup_rounds = 0
map = """
sea    sea     sea     sea     sea    sea    sea
   sea    wood8   ore6    brick5  sea    gold4  sea
sea    wool9   desert  grain10 sea    grain3 sea
   sea    brick11 wood3   ore12   sea    sea    sea
sea    sea     sea     sea     sea    sea    sea
"""
'''


def position(text, *, players=2, commands="", dice="1 1"):
    """A game on the small map after red's roll, which by default pays nobody. With no `dice`, before it."""
    state = new_game(read_scenario(COVES + text), players, b"seed")
    if dice:
        state = rolled(state, dice)
    return after(state, "red", commands) if commands else state


def rolled(state, dice):
    return apply(state, state.active, parse("roll", state)[0], [dice])[0]


def after(state, seat, commands):
    outcome = run(state, seat, parse(commands, state))
    assert outcome.refusal is None, outcome.refusal
    return outcome.state


def chosen(state, seat="red"):
    return STRONG.choose(view_for(state, seat)).command


def suggested(state, seat="red"):
    return [reply.commands for reply in STRONG.suggest(view_for(state, seat))]


def shipped(slug, **options):
    return read_scenario(shipped_scenarios()[slug], {"turn_limit": 600, **options})


def with_twist(scenario, twist):
    """Rulebooks are kept by a scenario's text, so the text must differ too."""
    return replace(scenario, source=f"{scenario.source}\n# {twist!r}", twists=(*scenario.twists, twist))


def awaited(state):
    return waiting(state)[0].seat

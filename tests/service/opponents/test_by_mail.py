"""Seeks and leagues as people type them."""

from datetime import timedelta

import pytest

from service.opponents.leagues.access import leagues_of
from service.opponents.seeks.seeking import seeks_of
from tests.world import START

ANN = "ann@example.org"
DAY = 86400


def confirmed(world, typed):
    world.user("Ann")
    [question] = world.write(ANN, typed)
    assert question.kind == "confirm", question.text
    return world.reply(question, "yes")[0]


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("find game", {"scenario": None, "players": 3, "turn_seconds": 2 * DAY, "rated": True, "bots_at": None}),
        ("Hi,\n\nPlease find me a game!\n\nAnn", {"players": 3}),
        ("FIND GAME: New Shores, 4 players", {"scenario": "new-shores", "players": 4}),
        ("find game new-world for two, unrated", {"scenario": "new-world", "players": 2, "rated": False}),
        ("find me an unrated game", {"rated": False}),
        ("Find a game of Four Islands with 12 hours a turn.", {"scenario": "four-islands", "turn_seconds": DAY / 2}),
        ("find game fog ilands, 1 day, not rated", {"scenario": "fog-islands", "turn_seconds": DAY, "rated": False}),
        ("find game classic-large", {"scenario": "classic-large", "players": 5}),
        ("find game, brisk, reliability 90%, no bots", {"pace": "brisk", "least_reliability": 0.9, "bots_at": None}),
        ("find game\n4 players\nunrated\nThanks, Ann", {"players": 4, "rated": False}),
        ("find game with bots, 1 day", {"turn_seconds": DAY, "bots_at": START + timedelta(days=3)}),
        ("find game, bots after a week", {"turn_seconds": 2 * DAY, "bots_at": START + timedelta(days=7)}),
        ("find game\n\nNew League Bowling Club", {"players": 3}),
        ("najdi hru pro čtyři hráče, 3 dny na tah, nehodnocenou", {"players": 4, "turn_seconds": 3 * DAY}),
        ("Spiel finden: zu viert, ein Tag pro Zug, ungewertet", {"players": 4, "turn_seconds": DAY, "rated": False}),
    ],
)
def test_a_seek_is_read_as_it_is_typed(world, typed, terms):
    confirmed(world, typed)
    [seek] = seeks_of(world.user("Ann"))
    assert {name: getattr(seek, name) for name in terms} == terms


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("find game tomorrow", "tomorrow"),
        ("find game 3 players 4 players", "4"),
        ("find game 2.5 days", "2 5"),
        ("find game reliability 0.5", "0 5"),
        ("find game bots after 12 hours", "after"),
        ("find game 3 games", "3 games"),
        ("find game classic 6 players", "2 to 4 players"),
    ],
)
def test_no_term_is_passed_over_in_silence(world, typed, named):
    world.user("Ann")
    [answer] = world.write(ANN, typed)
    assert answer.kind == "refusal" and named in answer.text.split("What you can write")[0]


def test_a_stranger_may_sign_up_with_it_where_sign_up_is_open(world, configure):
    configure(open_signup=True)
    [question] = world.write("new@example.org", "", subject="Find game")
    assert "We are looking for a game" in world.reply(question, "yes")[0].text


def test_the_commands_work_in_reply_to_a_game_too(town, world):
    town.result("Ann", "Bob")
    result = town.mail("Ann")[-1]
    assert "4 players" in world.reply(result, "find game for 4")[0].text
    assert "Seek 1" in world.reply(result, "seeks")[0].text
    assert "1. Ann: 1" in world.reply(result, "ratings")[0].text
    assert "You have won 1 of 1 game" in world.reply(result, "my rating")[0].text
    world.reply(result, "cancel seek")
    assert seeks_of(world.user("Ann")) == []


@pytest.mark.parametrize(
    "typed",
    [
        "new league Winter Cup, classic, 2 games, tables of 3, with bob@example.org, cy@example.org",
        'New league "Winter Cup" on Classic with Bob <Bob@Example.org> and cy@example.org, 2 games each, 3 players',
        "new league: Winter Cup\nclassic, 3 players, two games\nbob@example.org\ncy@example.org\n\nAnn\nann@w.org",
        "new league Winter Cup on classic, tables of 3, 2 games, with\n- bob@example.org\n- cy@example.org",
        "new league Winter Cup with bob@example.org\nCy Young cy@example.org\nclassic, 2 games, 3 players",
        "nová liga „Winter Cup“, classic, 2 hry, 3 hráči, s bob@example.org a cy@example.org",
        "neue Liga Winter Cup auf classic, 2 Spiele, 3 Spieler, mit bob@example.org und cy@example.org",
    ],
)
def test_a_league_is_read_as_it_is_typed(world, typed):
    confirmed(world, typed)
    [league] = leagues_of(world.user("Ann")).items
    assert (league.name, league.scenario, league.games_each, league.table_size) == ("Winter Cup", "classic", 2, 3)
    assert [member.person.email for member in league.invited] == ["bob@example.org", "cy@example.org"]


@pytest.mark.parametrize("typed", ["new league", "new league Winter Cup", "new league with bob@example.org cy@x.org"])
def test_a_league_with_no_name_or_no_guests_gets_an_example(world, typed):
    world.user("Ann")
    [answer] = world.write(ANN, typed)
    assert "Give the league's name and its guests" in answer.text


def test_guests_answer_yes_or_no_and_the_maker_starts_without_the_silent(town, world):
    guests = ("Bob", "Cy", "Di", "Ed")
    confirmed(world, "new league Cup with " + " ".join(f"{name.lower()}@example.org" for name in guests))
    invitations = {name: town.mail(name)[0] for name in guests}
    world.reply(invitations["Bob"], "join")
    world.reply(invitations["Cy"], "yes\n\nNew league sounds great!")
    assert "You have declined" in world.reply(invitations["Di"], "no")[0].text
    world.wait(days=3)
    [reminder] = town.mail("Ann")
    assert "Still to answer: Ed." in reminder.text
    world.reply(reminder, "a")
    assert town.company_of("Ann") == [["Ann", "Bob", "Cy"]] * 3
    assert "started without you" in town.mail("Ed")[0].text and town.mail("Di") == []
    assert "1. Ann: won 0 of 0" in world.write(ANN, "league")[0].text


def test_a_guest_who_asks_for_their_language_gets_the_invitation_again_in_it(town, world):
    confirmed(world, "new league Cup with bob@example.org cy@example.org")
    [again] = (mail for mail in world.reply(town.mail("Bob")[0], "jazyk cs") if mail.kind == "invite")
    assert '"hraju ligu ' in again.text
    world.reply(again, "ne")
    assert leagues_of(world.user("Bob")).items == []

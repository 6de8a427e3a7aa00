from dataclasses import replace

import pytest
from sqlalchemy import select

import rules
from service.accounts.users import user_at
from service.base.database import db
from service.base.runtime import runtime
from service.delivery.suppressions import suppression_of
from service.games.models import Game
from service.mail.incoming.answer_limits import IDLE_ANSWERS
from service.profile.new_game_command import request_in, slug_in

ANN = "ann@example.org"
NEW = "new new-shores with a@example.org b@example.org"


@pytest.fixture(autouse=True)
def ann(world):
    return world.user("Ann")


def games():
    return db.session.scalars(select(Game)).all()


def test_a_game_starts_once_when_its_sender_confirms(world):
    (question,) = world.write(ANN, NEW)
    assert games() == [] and world.new_mail("a@example.org") == [] and user_at("a@example.org") is None
    world.reply(question, "yes", sender="mallory@example.org")
    assert games() == []
    for typed in (question.ready_made[0], "Yes please!", NEW):
        world.reply(question, typed)
    assert len(games()) == 1
    assert [mail.kind for mail in world.new_mail("b@example.org")] == ["invite"]


@pytest.mark.parametrize(
    ("typed", "slug", "people", "bots"),
    [
        ("Hi!\nNew New Shores with A@example.org, Bo <b@example.org>.\nThanks", "new-shores", 3, 0),
        ("new shores with a@example.org<mailto:a@example.org> and two bots", "new-shores", 2, 2),
        ("New game of Classic with ann@example.org, a@example.org and a bot", "classic", 2, 1),
        ("new classic with 3 bots", "classic", 1, 3),
        ("new classic with\na@example.org\nb@example.org", "classic", 3, 0),
    ],
)
def test_new_is_read_as_people_type_it(world, typed, slug, people, bots):
    world.reply(world.write(ANN, typed)[0], "yes")
    (game,) = games()
    assert (game.scenario_slug, [bool(each.bot) for each in game.players]) == (slug, [False] * people + [True] * bots)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("new atlantis with a@example.org", "name a map"),
        ("New game", "name a map"),
        ("new classic", "players"),
        ("road B2.7", "which game"),
    ],
)
def test_what_cannot_work_is_refused_before_any_question(world, typed, cause):
    (refusal,) = world.write(ANN, typed)
    assert refusal.kind == "refusal" and cause in refusal.text


def test_every_shipped_map_is_found_by_its_slug_with_or_without_hyphens(world):
    for slug in rules.shipped_scenarios():
        for typed in (slug, slug.replace("-", " ").title()):
            assert slug_in(request_in(f"New {typed} with 3 bots")) == slug


def test_no_confirms_nothing(world):
    world.reply(world.write(ANN, NEW)[0], "no")
    assert games() == []


def test_a_stranger_hears_nothing_unless_sign_up_is_open(world):
    assert world.write("zoe@example.org", NEW) == []
    runtime().settings = replace(runtime().settings, open_signup=True)
    assert world.write("zoe@example.org", "help") == []
    world.reply(world.write("zoe@example.org", NEW)[0], "yes")
    assert len(games()) == 1 and user_at("zoe@example.org").verified_at


def test_the_subject_counts_only_if_the_body_has_no_command(world):
    assert "Example: `new " in world.write(ANN, "Sent from my phone", subject="Help")[0].text
    assert "no game under way" in world.write(ANN, "games", subject="stop")[0].text


def test_a_change_waits_for_its_confirmation(world):
    (question,) = world.write(ANN, "name Annie\ntimezone new york\nstop")
    assert (user_at(ANN).name, user_at(ANN).timezone, suppression_of(ANN)) == ("Ann", None, None)
    world.reply(question, "yes")
    assert (user_at(ANN).name, user_at(ANN).timezone) == ("Annie", "America/New_York") and suppression_of(ANN)
    world.reply(world.write(ANN, "resume")[0], "yes")
    assert not suppression_of(ANN)


@pytest.mark.parametrize("typed", ["board", "resend"])
def test_each_game_sends_its_current_mail(world, turn, typed):
    (again,) = world.write(turn.to, typed)
    assert again.ready_made == turn.ready_made


def test_a_loop_ends_and_does_not_silence_the_games(world, turn):
    answers = [world.write(turn.to, "I am away.") for _ in range(IDLE_ANSWERS.most + 2)]
    assert sum(map(len, answers)) == IDLE_ANSWERS.most
    assert len(world.reply(turn, "Lovely weather here.")) == 1

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.service.api.client import problem

PREVIEW = {"query_string": "preview=true"}


def all_at_once(send, count=20):
    start = Barrier(count)

    def wait_and_send(_):
        start.wait()
        return send()

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(wait_and_send, range(count)))


def a_road(seat):
    return next(action["command"] for action in seat.game()["legal"] if action["type"] == "road")


def test_a_move_is_answered_with_the_new_game_and_what_happened(red):
    seen = red.events()[-1]["seq"]
    response = red.play("Roll; help")
    answer, after = response.json, red.get(red.path)
    assert (answer.pop("applied"), answer.pop("untried")) == (["roll", "help"], [])
    assert "`settle" in answer.pop("notes")[0]
    assert answer["events"][0]["type"] == "rolled" and answer.pop("events") == red.events(seen)
    assert (answer, response.headers["ETag"]) == (after.json, after.headers["ETag"])


def test_every_legal_entry_can_be_sent_back_as_an_object_or_as_text(building):
    legal = building.game()["legal"]
    assert {"road", "end"} <= {action["type"] for action in legal}
    for action in legal:
        as_object, as_text = building.play([action], **PREVIEW), building.play(action["command"], **PREVIEW)
        assert as_object.status_code == 200 and as_object.json == as_text.json


def test_a_refusal_keeps_the_roll_and_says_what_stood_and_what_fell(red):
    body = red.play("say hi\nroll\nsay again\nroll\nend").json
    assert body["status"] == 422
    assert (body["applied"], body["undone"]) == (["say hi", "roll"], ["say again"])
    assert (body["refused"], body["untried"]) == ("roll", ["end"])
    assert body["game"] == red.game() and body["game"]["position"]["dice"]
    assert "rolled" in [event["type"] for event in body["events"]]


@pytest.mark.parametrize(
    ("commands", "code"),
    [
        ("roll; setle B2.4", "unreadable"),
        ([{"type": "roll"}, {"type": "dance"}], "unreadable"),
        (" ", "no_command"),
        ([], "no_command"),
        ("roll;" * 101, "too_many_commands"),
        ([{"type": "roll"}] * 101, "too_many_commands"),
    ],
)
def test_nothing_runs_when_the_commands_cannot_be_read(red, commands, code):
    before = red.game()
    body = problem(red.play(commands), 422, code)
    assert (body["applied"], body["undone"], body["refused"], body["game"]) == ([], [], None, before)


def test_a_move_out_of_turn_is_refused(blue):
    before = blue.game()
    body = problem(blue.play("roll"), 422, "not_your_turn")
    assert (body["refused"], body["game"], before["legal"]) == ("roll", before, [])


def test_a_preview_shows_the_outcome_and_changes_nothing(building):
    before, events, road = building.game(), building.events(), a_road(building)
    previewed = building.play(f"{road}; say look", **PREVIEW).json
    assert (building.game(), building.events()) == (before, events)
    assert [event["type"] for event in previewed["events"]] == ["laid"]
    played = building.play(road).json
    assert (previewed["position"], previewed["legal"]) == (played["position"], played["legal"])


def test_a_preview_stops_before_the_dice(red):
    previewed = red.play("roll; end", **PREVIEW).json
    assert (previewed["applied"], previewed["untried"], previewed["events"]) == ([], ["roll", "end"], [])
    assert previewed["position"]["dice"] is None


@pytest.mark.parametrize("query", ["preveiw=true", "preview=ture", "preview"])
def test_a_misspelt_preview_does_not_play(red, query):
    problem(red.play("roll", query_string=query), 422, "invalid_request")
    assert red.game()["position"]["dice"] is None


def test_if_match_takes_the_current_version_in_any_form(red):
    for form in ("{tag}", "W/{tag}", "{version}", '"{version}"', "*", '"0-old", {tag}'):
        now = red.get(red.path)
        header = form.format(tag=now.headers["ETag"], version=now.json["version"])
        assert red.play("say hello", headers={"If-Match": header}).status_code == 200, form


def test_any_other_if_match_changes_nothing(red, blue):
    old = red.get(red.path).headers["ETag"]
    blue.play("say hello")
    before = red.game()
    for header in (old, "", "nonsense", '"999-abc"', "9" * 5000, f'"{before["version"]}'):
        problem(red.play("roll", headers={"If-Match": header}), 412, "stale_version")
    assert red.game() == before


@pytest.mark.parametrize("with_if_match", [True, False])
def test_of_twenty_racing_moves_one_succeeds(red, with_if_match):
    headers = {"If-Match": red.get(red.path).headers["ETag"]} if with_if_match else {}
    statuses = sorted(response.status_code for response in all_at_once(lambda: red.play("roll", headers=headers)))
    assert statuses == [200] + [412 if with_if_match else 422] * 19
    assert [event["type"] for event in red.events()].count("rolled") == 1


def test_twenty_racing_repeats_act_once_and_get_one_answer(red):
    headers = {"Idempotency-Key": "k", "If-Match": red.get(red.path).headers["ETag"]}
    responses = all_at_once(lambda: red.play("roll", headers=headers))
    assert {(response.status_code, response.data) for response in responses} == {(200, responses[0].data)}
    assert [event["type"] for event in red.events()].count("rolled") == 1

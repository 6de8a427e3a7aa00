import zlib
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from service.accounts.models import User
from service.base.database import db
from service.base.idempotency import IdempotencyRecord
from tests.service.api.client import Client, problem


@pytest.fixture
def ann(person):
    return person("Ann")


def client_from(maker, path="tokens", **body):
    made = maker.post(path, {"name": "Robo", **body})
    assert made.status_code == 201, made.json
    client = Client(maker.app, made.json["token"])
    client.made = made.json
    return client


def test_settings_change_together_or_not_at_all(ann):
    wanted = {"name": "Annie", "timezone": "Europe/Prague", "quiet_from": 23, "unwanted_mail": ["talk"]}
    problem(ann.request("PATCH", "me", json=wanted | {"timezone": "Atlantis"}), 422, "unknown_timezone")
    assert ann.get("me").json["name"] == "Ann"
    ann.request("PATCH", "me", json=wanted)
    assert ann.get("me").json.items() >= (wanted | {"quiet_until": 8}).items()


def test_days_away_reach_every_running_game(red):
    answers = red.request("PUT", "me/away", json={"until": "2027-01-09"}).json
    assert answers == {"games": [{"game": red.game_id, "refusal": None}]}
    assert red.game()["players"][0]["away_until"]
    red.request("DELETE", "me/away")
    assert red.game()["players"][0]["away_until"] is None


def test_a_second_address_is_added_listed_and_removed(ann):
    ann.post("me/addresses", {"address": "Ann@Work.example"})
    assert ann.get("me/addresses").json["items"] == [{"email": "ann@work.example", "may_answer": False}]
    assert ann.request("DELETE", "me/addresses/ann@work.example").status_code == 204
    assert ann.get("me/addresses").json["items"] == []


def test_the_export_holds_ones_games(red):
    assert [game["id"] for game in red.get("me/export").json["games"]] == [red.game_id]


def test_tokens_are_made_listed_in_pages_and_revoked(ann):
    reader = client_from(ann, scopes=["read"])
    first = ann.get("tokens?limit=1").json
    [listed] = ann.get(f"tokens?after={first['next']}").json["items"]
    assert listed | {"token": reader.token} == reader.made
    problem(reader.request("DELETE", f"tokens/{first['items'][0]['id']}"), 403, "missing_scope")
    assert reader.request("DELETE", f"tokens/{listed['id']}").status_code == 204
    problem(reader.get("me"), 401, "bad_token")


def test_no_one_revokes_anothers_token(ann, person):
    problem(person("Eve").request("DELETE", f"tokens/{client_from(ann).made['id']}"), 404, "no_such_token")


def test_a_token_never_makes_or_revokes_a_stronger_one(world, ann):
    tomorrow = world.now + timedelta(days=1)
    lent = client_from(ann, scopes=["play"], expires_at=tomorrow.isoformat())
    for body in ({"scopes": ["read"]}, {"expires_at": (tomorrow + timedelta(seconds=1)).isoformat()}):
        problem(lent.post("tokens", {"name": "more", **body}), 403, "token_too_weak")
    problem(lent.request("DELETE", f"tokens/{ann.get('tokens').json['items'][0]['id']}"), 403, "token_too_weak")
    child, bot = client_from(lent), client_from(lent, "bots")
    assert (child.made["scopes"], child.made["expires_at"]) == (["play"], tomorrow.isoformat())
    problem(bot.get("me"), 403, "missing_scope")
    world.now = tomorrow
    for client in (lent, child, bot):
        problem(client.get("me"), 401, "bad_token")


@pytest.mark.parametrize("instant", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"])
def test_an_expiry_at_the_end_of_time_is_refused(ann, instant):
    problem(ann.post("tokens", {"name": "far", "expires_at": instant}), 422, "invalid_request")


def test_a_repeat_makes_no_second_token_and_the_first_is_not_stored(ann):
    first, again = (ann.post("tokens", {"name": "once"}, headers={"Idempotency-Key": "k"}).json for _ in range(2))
    assert again == first | {"token": None} and len(ann.get("tokens").json["items"]) == 2
    assert first["token"].encode() not in zlib.decompress(db.session.scalar(select(IdempotencyRecord.body)))


def test_deleting_an_account_takes_a_full_token_and_its_address_and_stops_its_bots(world, ann):
    bot, body = client_from(ann, "bots"), {"confirm": "ann@example.org"}
    for limit in ({"scopes": ["play"]}, {"expires_at": "2030-01-01T00:00:00Z"}):
        problem(client_from(ann, **limit).request("DELETE", "me", json=body), 403, "token_too_weak")
    problem(ann.request("DELETE", "me", json={"confirm": "yes"}), 422, "not_confirmed")
    assert ann.request("DELETE", "me", json=body).status_code == 204
    for client in (ann, bot):
        problem(client.get("me"), 401, "bad_token")


def test_a_bot_account_is_marked_at_the_table_and_gets_no_mail(world, ann):
    bot = client_from(ann, "bots")
    game_id = ann.post("games", {"scenario": "classic", "invite": [bot.made["email"]], "bots": 1}).json["id"]
    players = bot.post(f"games/{game_id}/join").json["players"]
    assert {each["name"]: each["is_bot"] for each in players} == {"Ann": False, "Robo": True, "Albatross bot": True}
    assert world.new_mail(bot.made["email"]) == []
    problem(bot.post("bots", {"name": "Spawn"}), 403, "not_a_person")


def test_a_banned_person_cannot_play_on_through_a_bot(world, ann):
    bot = client_from(ann, "bots")
    db.session.execute(update(User).filter_by(name="Ann").values(banned_at=world.now))
    db.session.commit()
    problem(bot.get("me"), 403, "banned")


def test_only_its_owner_gives_a_bot_a_new_token_or_deletes_it(ann, person):
    old = client_from(ann, "bots")
    path = f"bots/{old.made['id']}"
    problem(person("Eve").post(f"{path}/token"), 404, "no_such_bot")
    problem(person("Eve").request("DELETE", path), 404, "no_such_bot")
    new = Client(ann.app, ann.post(f"{path}/token").json["token"])
    assert (old.get("me").status_code, new.get("me").json["is_bot"]) == (401, True)
    ann.request("DELETE", path)
    assert (new.get("me").status_code, ann.get("bots").json["items"]) == (401, [])

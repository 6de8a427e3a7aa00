import dataclasses
import io
from xml.etree import ElementTree

from PIL import Image

from rules.state.events import EVENT_TYPES
from service.base.database import db
from service.pictures.drawing import board_svg
from service.pictures.scene import Scene
from tests.service.api.client import problem


def test_an_event_has_its_number_its_words_its_time_and_its_own_fields(world, red):
    name = red.game()["players"][0]["name"]
    red.play("say ore; anyone?")
    events = red.events()
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert events[-1] == {
        "seq": len(events),
        "type": "said",
        "text": f"{name} said: ore; anyone?",
        "at": world.now.isoformat(),
        "seat": "red",
        "name": name,
        "words": "ore; anyone?",
    }


def test_no_events_own_field_is_hidden_by_one_that_all_have(app):
    own = {field.name for kind in EVENT_TYPES.values() for field in dataclasses.fields(kind)}
    assert "seat" in own and not own & {"seq", "type", "text", "at", "cause"}


def test_pages_of_events_miss_none_even_inside_one_move(building):
    building.play("end")
    pages, after = [], 0
    while after is not None:
        page = building.get(f"{building.path}/events?after={after}&limit=1").json
        pages, after = [*pages, *page["items"]], page["next"]
    assert pages == building.events()
    assert building.get(f"{building.path}/events?after=9999").json == {"items": [], "next": None}


def test_the_record_and_the_secret_wait_for_the_end(world, red):
    problem(red.get(f"{red.path}/record"), 409, "no_record")
    assert "secret" not in red.game()
    game = red.play("resign").json
    assert (game["status"], game["legal"], game["waiting"]) == ("finished", [], [])
    assert game["secret"] == red.get(f"{red.path}/record").json["secret"] == world.load(red.game_id).game.secret


def test_the_board_comes_as_a_png(red):
    response = red.get(f"{red.path}/board.png")
    assert response.mimetype == "image/png" and Image.open(io.BytesIO(response.data)).width > 600
    assert red.get(f"{red.path}/board.png", headers={"If-None-Match": response.headers["ETag"]}).status_code == 304


def test_a_name_stays_text_in_the_svg_and_no_script_may_run_there(world, red):
    world.load(red.game_id).players[0].name = "<script>x</script>"
    db.session.commit()
    response = red.get(f"{red.path}/board.svg")
    svg = ElementTree.fromstring(response.data)
    assert "<script>" in "".join(svg.itertext()) and not svg.findall(".//{*}script")
    assert (response.mimetype, response.headers["X-Content-Type-Options"]) == ("image/svg+xml", "nosniff")
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none';")


def test_the_picture_marks_a_move_until_it_is_taken_back(world, building):
    def picture():
        return building.get(f"{building.path}/board.svg").text

    before = picture()
    building.play([next(action for action in building.game()["legal"] if action["type"] == "road")])
    loaded = world.load(building.game_id)
    assert picture() != board_svg(Scene(loaded.view(loaded.players[0]), loaded.names))
    building.play("undo")
    assert picture() == before


def test_there_is_no_picture_in_the_lobby(person):
    ann = person("Ann")
    game_id = ann.post("games", {"scenario": "classic", "invite": ["bob@example.org"]}).json["id"]
    for name in ("board.svg", "board.png"):
        assert "joined" in problem(ann.get(f"games/{game_id}/{name}"), 409, "not_started")["detail"]

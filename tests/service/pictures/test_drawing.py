from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import pytest

from rules import SEATS, Game, read_scenario, shipped_scenarios, view_for
from rules.actions.building import Laid, Settled
from rules.actions.robber import RobberMoved
from rules.frame.twist import Symbol
from service.pictures.drawing import board_svg, scenario_svg, spot_of, view_box
from service.pictures.palette import RED_NUMBER
from service.pictures.pieces import emblem
from service.pictures.scene import Scene
from tests.service.pictures.scenes import EVERY_SYMBOL, all_land, empty_board, lettered, marked, mid_game, shipped

SVG = "{http://www.w3.org/2000/svg}"


def parsed(scene):
    return ElementTree.fromstring(board_svg(scene))


def words_in(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def drawn_at(scene, place):
    x, y = spot_of(scene.view.board.grid, place)
    return [group for group in parsed(scene) if group.get("transform") == f"translate({x} {y})"]


def named(name):
    return replace(empty_board(), names={"red": name})


@pytest.mark.parametrize("slug", shipped_scenarios())
def test_every_hex_of_a_shipped_scenario_is_named_and_the_sample_deal_is_always_the_same(slug):
    svg = scenario_svg(shipped(slug))
    assert set(shipped(slug).drawn.terrain) <= set(words_in(ElementTree.fromstring(svg)))
    assert svg == scenario_svg(shipped(slug))


@pytest.mark.parametrize(("hex_", "number", "pips", "red"), [("B4", "6", 5, True), ("B3", "11", 2, False)])
def test_a_number_has_its_pips_and_the_likeliest_are_red(hex_, number, pips, red):
    *_, token, _name = drawn_at(empty_board(), hex_)
    colour = next(text.get("fill") for text in token.iter(f"{SVG}text") if text.text == number)
    assert (colour == RED_NUMBER) == red
    assert [dot.get("fill") for dot in token.iter(f"{SVG}circle")].count(colour) == pips


def test_harbours_show_their_rates():
    words = words_in(parsed(empty_board()))
    assert (words.count("2:1"), words.count("3:1")) == (5, 4)


def test_a_face_down_hex_shows_only_its_name_and_a_question_mark():
    source = '''
        name = "Mist"
        about = "One hex is hidden."
        players = [2, 2]
        points = 5
        map = """
        wood8  ore5   wool4  sea  sea
        grain9 brick3 wood10 sea  fog
        wool11 ore6   grain2 sea  sea
        """
        [twists.fog]
        terrain = { gold = 1 }
        numbers = [12]
    '''
    scene = Scene(Game(read_scenario(source), 2).view(None))
    assert [word for group in drawn_at(scene, "B5") for word in words_in(group)] == ["?", "B5"]
    assert "face down" in words_in(parsed(scene))


def test_places_are_drawn_at_the_documented_coordinates_inside_the_view_box():
    scene = lettered(empty_board(), "B4.4")
    grid, box = scene.view.board.grid, view_box(scene)
    assert [float(side) for side in parsed(scene).get("viewBox").split()] == list(box)
    assert words_in(drawn_at(scene, "B4.4")[-1]) == ["a"]
    for place, point in grid.points.items():
        x, y = spot_of(grid, place)
        assert (x, y) == (26 * point.x, 15 * point.y)
        assert box.left < x < box.right and box.top < y < box.bottom


def test_the_picture_needs_nothing_that_a_strict_content_security_policy_forbids():
    elements = list(parsed(marked(mid_game(), *EVERY_SYMBOL)).iter())
    assert {each.tag.removeprefix(SVG) for each in elements} == {
        *("svg", "title", "desc", "g", "path", "rect", "circle", "text")
    }
    assert not [key for each in elements for key in each.attrib if key in ("style", "href", "id") or key[:2] == "on"]


def test_six_seats_have_six_shapes():
    assert len({ElementTree.fromstring(emblem(seat)).get("d") for seat in SEATS}) == 6


def test_the_description_tells_where_the_pieces_are():
    scene = mid_game()
    logged = parsed(scene).find(f"{SVG}desc").text
    roads = ", ".join(scene.view.board.grid.in_order(scene.view.roads["white"]))
    assert f"Roads of Carol (white): {roads}." in logged
    assert f"Robber: {scene.view.robber}." in logged


def test_hands_leave_no_trace_in_the_picture():
    state = Game(shipped(), 4, b"secret").state
    richer = replace(state, hands=dict.fromkeys(state.seats, state.bank))
    assert board_svg(Scene(view_for(state, "red"))) == board_svg(Scene(view_for(richer, "red")))


def test_a_moved_ship_is_marked_where_it_is_and_where_it_was():
    scene = replace(empty_board(), recent=[Laid("red", "ship", "A3.5", origin="A4.7")])
    assert drawn_at(scene, "A3.5") and drawn_at(scene, "A4.7")
    assert not drawn_at(empty_board(), "A3.5") and not drawn_at(empty_board(), "A4.7")


@pytest.mark.parametrize("event", [Settled("red", "B4.6"), Laid("red", "road", "B4.5")])
def test_the_name_of_the_hex_below_a_last_move_is_drawn_over_its_ring(event):
    scene = replace(empty_board(), recent=[event])
    from_the_top = [ElementTree.tostring(group) for group in reversed(parsed(scene))]
    ring, name = drawn_at(scene, scene.changed[0])[-1], drawn_at(scene, "C5")[-1]
    assert "C5" in words_in(name)
    assert from_the_top.index(ElementTree.tostring(name)) < from_the_top.index(ElementTree.tostring(ring))


def test_every_symbol_has_a_line_in_the_key_and_shows_its_text():
    assert {mark.symbol for mark in EVERY_SYMBOL} == set(get_args(Symbol))
    words = words_in(parsed(marked(empty_board(), *EVERY_SYMBOL)))
    assert all(words.count(mark.meaning) == 1 for mark in EVERY_SYMBOL)
    assert {"9·5", "wall"} <= set(words)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<script>&\"'", "<script>&\"'"),
        ("Żaneta Nguyễn", "Żaneta Nguyễn"),
        ("Дарья", "Дарья"),
        ("Zoe\u0308", "Zoë"),
        ("Ann\x00\ud800\u202e\n Lee", "Ann Lee"),
        ("Kim 🎲", "Kim"),
        ("李明", "red"),
        ("", "red"),
    ],
)
def test_a_name_stays_text_and_falls_back_to_the_seat_if_the_font_lacks_it(name, shown):
    assert shown in words_in(parsed(named(name)))


def test_a_long_name_is_cut_short():
    svg = board_svg(named("W" * 100_000))
    assert "WWW…<" in svg and "W" * 12 not in svg


def test_a_harbour_off_the_rim_of_the_map_is_inside_the_picture():
    scene = Scene(Game(all_land(3, 5), 2).view(None))
    assert view_box(scene).left <= spot_of(scene.view.board.grid, "A1.9").x - 60


def test_of_the_robbers_last_moves_only_the_latest_is_marked():
    recent = [RobberMoved("red", "C4"), Settled("red", "C5.6"), RobberMoved("blue", "D5"), Settled("blue", "E5.6")]
    assert set(replace(empty_board(), recent=recent).changed) == {"D5", "C5.6", "E5.6"}

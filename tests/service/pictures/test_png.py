import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from rules import SEATS, Game
from rules.actions.building import Laid
from service.pictures import palette, raster
from service.pictures.drawing import board_svg, labels_svg, map_svg, spot_of, view_box
from service.pictures.encoding import MAIL_BYTES
from service.pictures.geometry import Box, Spot
from service.pictures.layout import close_up_sheet, part_sheets, whole_sheet
from service.pictures.png import board_png, mail_pictures, scenario_png
from service.pictures.raster import Motif, PatchCache, resvg
from service.pictures.scene import Scene, sample_scene
from service.pictures.svg import document, measured_text, placed, rectangle, text
from service.pictures.typesetting import typeset
from tests.service.pictures.scenes import (
    EVERY_SYMBOL,
    all_land,
    empty_board,
    lettered,
    marked,
    mid_game,
    shipped,
    with_view,
)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def square(side):
    box = Box(0, 0, side, side)
    return Motif(rectangle(box, palette.INK), box, 1)


def test_the_pasted_picture_matches_the_svg_drawn_in_one_go():
    scene = lettered(marked(mid_game(), *EVERY_SYMBOL), "D4", "G5.12")
    pasted = opened(board_png(scene))
    whole = opened(resvg(board_svg(scene), pasted.width))
    # Pieces are pasted at whole pixels, so compare coarsely.
    coarse = [image.resize((100, 130), Image.Resampling.BOX) for image in (pasted, whole)]
    assert max(most for _, most in ImageStat.Stat(ImageChops.difference(*coarse)).extrema) < 40


def test_text_is_drawn_in_the_vendored_font():
    scene = lettered(empty_board(), "D4.12")
    image, box = opened(board_png(scene)), view_box(scene)
    at, scale = spot_of(scene.view.board.grid, *scene.letters), image.width / box.width
    x, y = (at.x - box.left) * scale, (at.y - box.top) * scale
    assert (255, 255, 255) in [colour for _, colour in image.crop((x - 8, y - 8, x + 8, y + 8)).getcolors()]


def test_a_scenario_is_drawn_with_its_sample_deal():
    assert scenario_png(all_land(3, 5)) == board_png(sample_scene(all_land(3, 5)))


@pytest.mark.parametrize(
    ("places", "count"), [((), 1), (("C3.12", "E6.6"), 1), (("C3.12", "C3.1"), 2), (("C3.12", "C3.2"), 2)]
)
def test_a_mail_has_a_close_up_when_letters_crowd(places, count):
    assert len(mail_pictures(lettered(empty_board(), *places))) == count


def test_a_small_map_needs_no_close_up():
    assert close_up_sheet(lettered(sample_scene(all_land(3, 5)), "B2.12", "B2.1")) is None


def test_the_close_up_shows_the_crowded_letters_even_at_the_rim():
    scene = lettered(empty_board(), "B3.10", "I8.4", "I8.5")
    window, grid = close_up_sheet(scene).box, scene.view.board.grid
    for place in ("I8.4", "I8.5"):
        x, y = spot_of(grid, place)
        assert window.left + 20 <= x <= window.right - 20 and window.top + 20 <= y <= window.bottom - 20


@pytest.mark.parametrize("size", [(11, 13), (26, 40)])
def test_a_large_map_gets_a_close_up_and_still_fits_in_a_mail(size):
    pictures = mail_pictures(lettered(sample_scene(all_land(*size)), "E5.12"))
    assert len(pictures) == 2
    assert sum(map(len, pictures)) <= MAIL_BYTES < 95_000


def test_every_seat_keeps_its_colour_in_a_mail():
    whole = opened(mail_pictures(mid_game(all_land(7, 7), players=6, turns=1))[0])
    colours = {colour for _, colour in whole.getcolors()}
    assert {ImageColor.getrgb(palette.SEATS[seat].fill) for seat in SEATS} <= colours


def test_the_next_move_is_drawn_without_drawing_the_ground_again(monkeypatch):
    before = mail_pictures(empty_board())
    drawn = []
    monkeypatch.setattr(raster, "resvg", lambda svg: drawn.append(svg) or resvg(svg))
    assert mail_pictures(with_view(empty_board(), robber="C4")) != before
    assert drawn == []
    assert mail_pictures(empty_board()) == before


def test_a_new_deal_with_a_new_player_is_pasted_from_what_other_deals_drew(monkeypatch):
    *others, new = (Scene(Game(shipped(), 3, bytes([seed])).view("red")) for seed in range(3))
    assert all(new.view.board != other.view.board for other in others)
    for scene in others:
        mail_pictures(scene)
    drawn = []
    monkeypatch.setattr(raster, "resvg", lambda svg: drawn.append(svg) or resvg(svg))
    mail_pictures(replace(new, names={"red": "Someone new"}))
    assert drawn == []


@pytest.mark.parametrize("scenario", [shipped(), all_land(2, 14)], ids=["plain", "with emphasis"])
def test_all_art_stays_inside_its_extent(scenario):
    scene = mid_game(scenario)
    if scenario == shipped():
        scene = marked(scene, *EVERY_SYMBOL)
    scene = replace(scene, names={"red": "Ẩn Ǻgj", "blue": "jƒ"}, letters={"B3": "abcdef", "B4": "g"})
    sheet = whole_sheet(scene)
    for art, extent in {(stamp.art, stamp.extent) for stamp in sheet.ground + sheet.overlay}:
        area = extent.grown(8)
        image = Image.open(io.BytesIO(resvg(document(area, [art]), round(area.width))))
        left, top, right, bottom = image.getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 7, art


@pytest.mark.parametrize(
    "art",
    [
        text("B12", 21, palette.INK, 5, -9),
        text("B12", 21, palette.SEA, stroke=palette.SEA, stroke_width=5),
        placed(measured_text("<Żaneta> & Co", 170, 30, palette.INK, Spot(-80, 0), "start"), scale=0.9),
    ],
)
def test_words_are_set_where_resvg_would_draw_them(art):
    box = Box.centred(200, 60)
    ours, theirs = typeset(art, box, 1), Image.open(io.BytesIO(resvg(document(box, [art]), 200)))
    assert ours.getbbox() == pytest.approx(theirs.getbbox(), abs=1)


def test_the_cache_drops_what_was_used_longest_ago():
    cache = PatchCache(capacity=25_000)
    first, second = cache.patch_of(square(50)), cache.patch_of(square(51))
    cache.patch_of(square(50))
    cache.patch_of(square(52))
    assert cache.size <= 25_000
    assert cache.patch_of(square(50)) is first
    assert cache.patch_of(square(51)) is not second


def test_rings_and_ships_hide_no_name_and_no_harbours_sign():
    bare = empty_board()
    board = bare.view.board
    edges = frozenset(edge for hex_ in board.sea for edge in board.grid.edges_of[hex_])
    ships = with_view(bare, ships={**bare.view.ships, "red": edges})
    crowded = replace(ships, recent=[Laid("red", "ship", edge) for edge in edges])
    box = whole_sheet(bare).map_box
    labels = Image.open(io.BytesIO(resvg(labels_svg(bare, box), 1200))).convert("RGBA")
    solid = labels.getchannel("A").point(lambda alpha: 255 * (alpha == 255))
    drawn = opened(resvg(map_svg(crowded), 1200))
    difference = ImageChops.difference(drawn, labels.convert("RGB")).convert("L").point(lambda grey: 255 * (grey > 90))
    assert ImageChops.multiply(difference, solid).histogram()[255] < solid.histogram()[255] / 500


def test_a_huge_map_shows_each_far_flung_letter_in_a_part_of_its_own():
    places = ("B3.12", "C4.12", "X38.6", "M20.4", "Y2.8")
    scene = lettered(sample_scene(all_land(26, 40)), *places)
    windows, pictures = [part.box.grown(-40) for part in part_sheets(scene)], mail_pictures(scene)
    for x, y in (spot_of(scene.view.board.grid, place) for place in scene.letters):
        assert any(each.left <= x <= each.right and each.top <= y <= each.bottom for each in windows)
    assert len(pictures) == 5 and sum(map(len, pictures)) <= MAIL_BYTES

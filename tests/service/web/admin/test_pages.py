import csv
import html
import io
import re

import pytest
from sqlalchemy import func, select

from service.base.database import db
from service.base.heartbeats import SCHEDULER, SWEEP, Heartbeat
from service.moderation.models import AuditEntry
from service.moderation.people import add_note
from service.profile.sign_in_mail import mail_link
from tests.service.web.admin.club import bounce, last_letter, reported_talk, time_out_red

ACTS_OF_NO_HOST = ("hands", "rewind", "time-out", "turn-back", "pause", "end", "cancel", "bot", "forgive", "hide")


def links(page):
    return [html.unescape(url) for url in re.findall(r'(?:href|src)="(/admin[^"]*)"', page.text)]


def acts_offered(page):
    return {url.partition("?")[0].rpartition("/")[2] for url in links(page)}


def hidden_field(page, name):
    return re.search(rf'name="{name}" value="([^"]+)"', page.text)[1]


def audited():
    return db.session.scalar(select(func.count(AuditEntry.id)))


def test_every_link_of_the_dashboard_leads_to_a_page(world, desk):
    game_id, seats = world.rolled_game()
    reported_talk(world, game_id, seats["blue"], seats["red"], "<script>alert(1)</script>")
    time_out_red(world, game_id)
    bounce(world, seats["white"])
    seen, waiting = set(), ["/admin"]
    while waiting:
        url = waiting.pop()
        kind = re.sub(r"\d+|=[^&]*|[?&]then=[^&]*", "", url)
        if kind not in seen:
            seen.add(kind)
            page = desk.get(url)
            assert page.status_code == 200, url
            assert "<script>alert" not in page.text
            waiting += links(page)

    assert len(seen) > 40
    assert audited() == 0


def test_a_game_is_paused_only_with_a_reason(world, desk):
    game_id, _ = world.rolled_game()

    assert desk.submit(f"/admin/games/{game_id}/pause", reason=" ").status_code == 422
    assert world.load(game_id).game.status == "playing"
    assert "The game is paused." in desk.submit(f"/admin/games/{game_id}/pause", reason="Holidays").text
    assert world.load(game_id).game.status == "paused"


def test_a_destructive_act_needs_confirming_and_keeps_what_was_typed(world, desk):
    game_id, _ = world.rolled_game()

    assert 'value="All agreed"' in desk.submit(f"/admin/games/{game_id}/cancel", reason="All agreed").text
    assert world.load(game_id).game.status == "playing"
    desk.submit(f"/admin/games/{game_id}/cancel", reason="All agreed", confirm="on")
    assert world.load(game_id).game.is_over


def test_a_form_that_is_sent_twice_acts_once(world, desk):
    game_id, _ = world.rolled_game()
    before = world.load(game_id).player_at("red").deadline

    for _ in range(2):
        desk.submit(f"/admin/games/{game_id}/seats/red/add-time", reason="Ill", seconds=3600, stamp="same")

    assert (world.load(game_id).player_at("red").deadline - before).total_seconds() == 3600


def test_time_is_added_to_every_game(world, desk):
    world.rolled_game()
    world.rolled_game("Dan", "Eve")

    page = desk.submit("/admin/games/all/add-time", reason="Power cut", seconds=3600, confirm="on")

    assert "added to 2 games" in page.text


def test_a_rewind_says_whether_it_crosses_a_reveal_and_takes_no_more_than_was_shown(world, desk):
    game_id, seats = world.rolled_game()
    world.play(game_id, seats["red"], "road B2.3")
    quiet, revealing = (url for url in links(desk.get(f"/admin/games/{game_id}/rewind")) if "/rewind/" in url)
    shown = desk.get(quiet)
    assert "crosses no reveal" in shown.text
    assert "crosses a reveal" in desk.get(revealing).text

    world.play(game_id, seats["red"], "end")
    head = world.load(game_id).game.head
    refused = desk.submit(quiet, reason="A slip", confirm="on", plan=hidden_field(shown, "plan"))

    assert refused.status_code == 409 and world.load(game_id).game.head == head
    desk.submit(quiet, reason="A slip", confirm="on", plan=hidden_field(refused, "plan"))
    assert world.load(game_id).state.active == "red"


def test_hands_and_bodies_show_only_after_a_logged_reason(world, desk):
    game_id, seats = world.rolled_game()
    world.work()
    body = f"/admin/mail/out/{last_letter(seats['red']).id}/body"

    for url in (f"/admin/games/{game_id}", f"/admin/games/{game_id}/hands", body):
        assert "2 wood" not in desk.get(url).text
    assert "2 wood" in desk.submit(f"/admin/games/{game_id}/hands", reason="A dispute").text
    assert "2 wood" in desk.submit(body, reason="A dispute").text
    assert audited() == 2


def test_a_moderator_who_plays_is_offered_only_a_hosts_powers(world, desk):
    theirs, seats = world.rolled_game()
    own, own_seats = world.rolled_game("Ada", "Dan", "Eve")
    for game_id, at in ((theirs, seats), (own, own_seats)):
        world.play(game_id, at["blue"], "say Hello")
    time_out_red(world, own)

    assert acts_offered(desk.get(f"/admin/games/{theirs}")) >= set(ACTS_OF_NO_HOST)
    assert acts_offered(desk.get(f"/admin/games/{own}")).isdisjoint(ACTS_OF_NO_HOST)
    assert "add-time" in acts_offered(desk.get(f"/admin/games/{own}"))
    assert "body" not in acts_offered(desk.get(f"/admin/mail?game={own}"))


def test_no_page_shows_a_key_or_a_sign_in_link(world, desk):
    _, seats = world.rolled_game()
    prompt = world.new_mail(seats["red"])[-1]
    key = re.search(r"\+(\w+)@", prompt.reply_to)[1]
    world.deliver(prompt.answer("end", sender=prompt.reply_to))
    mail_link(world.address(seats["blue"]), "tests", None)
    token = re.search(r"/signin/(\w+)", world.new_mail(seats["blue"])[-1].text)[1]
    bounce(world, seats["white"], f"550 5.1.1 <{prompt.reply_to.upper()}> refused")

    pages = [desk.get(f"/admin{path}") for path in ("", "/mail", "/mail/in", "/mail/stops", "/people")]
    pages += [desk.submit(url, reason="Checking") for page in pages[1:3] for url in links(page) if "/body" in url]

    everything = "".join(page.text for page in pages).lower()
    assert "(secret)" in everything and key not in everything and token not in everything


def test_the_overview_lists_the_work_and_says_which_part_is_down(world, desk):
    game_id, seats = world.rolled_game()
    reported_talk(world, game_id, seats["blue"], seats["red"])
    bounce(world, seats["white"])
    world.now = world.now.replace(month=2)
    db.session.add_all([Heartbeat(name=SWEEP, at=world.now.replace(day=1)), Heartbeat(name=SCHEDULER, at=world.now)])
    db.session.commit()

    page = desk.get("/admin").text

    for words in (
        "Only an idiot",
        "Overdue: the worker",
        "No such user",
        "It has stopped. No mail is sent",
        "Running.",
    ):
        assert words in page


@pytest.mark.parametrize("words", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1+1", "a, =cmd"])
def test_no_cell_of_the_export_can_become_a_formula(world, ada, desk, words):
    add_note(ada, world.user("Bob"), words)

    text = desk.get("/admin/audit.csv?act=add_note").text

    [row] = csv.DictReader(io.StringIO(text))
    assert row["why"].replace("'", "") == words
    assert not [cell for cell in re.split("[,;]", text) if cell.strip(' "').startswith(tuple("=+-@＝"))]


def test_a_bad_address_gets_a_clear_refusal(world, desk):
    huge = "9" * 30
    bad = [
        "games?state=odd",
        f"games?cursor={huge}",
        "mail?person=x",
        "audit?since=soon",
        "audit.csv?search=" + "x" * 400,
    ]
    missing = ["games/none", f"people/{huge}", f"reports/{huge}", "reports/1/resolve", "games/none/talk/1/hide"]

    assert {desk.get(f"/admin/{path}").status_code for path in bad} == {422}
    assert {desk.get(f"/admin/{path}").status_code for path in missing} == {404}


def test_an_act_leads_back_only_to_the_dashboard(world, desk):
    bob = world.user("Bob")

    def way_back(then):
        return desk.submit(f"/admin/people/{bob}/note?then={then}", follow_redirects=False, reason="Kind").location

    assert way_back("/admin/reports") == "/admin/reports"
    assert way_back("//example.org/admin") == f"/admin/people/{bob}"

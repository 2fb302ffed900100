"""The page in headless Chromium. No request leaves the browser."""

import base64
import datetime as dt
import shutil

import pytest

from tests.support.browser import offline_browser
from tests.support.exports import (
    MONDAY,
    at,
    cost,
    day,
    exported,
    party,
    stop,
    trip,
    trip_saying,
    two_days,
)

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

TILES = "http://127.0.0.1:9/tiles"
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=")


def a_month():
    dates = [MONDAY + dt.timedelta(offset) for offset in range(30)]
    return trip(*(day(stop(f"Stop {date}", at("10:00", date), cost=cost(9))) for date in dates))


PLANS = {
    "trip": two_days,
    "event": party,
    "month": a_month,
    "outline": lambda: trip(day(stop("Museum", place=None, lat=None, lon=None)), outline=True),
    "empty day": lambda: trip(day()),
    "long word": lambda: trip_saying("Llanfairpwllgwyngyll" * 6),
    "right to left": lambda: trip_saying("متحف الفن الإسلامي (القاهرة) " * 4),
}


@pytest.fixture(scope="module")
def browser():
    with offline_browser() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("PLANNER_TILES_URL", TILES)
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def visit(subject, width=1280, tile=None, now=None):
        path = tmp_path / "plan.html"
        path.write_text(exported(subject, "html"), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        if tile:
            page.route(f"{TILES}/**", tile)
        if now:
            page.clock.set_fixed_time(now)
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert errors == []


def refusal_of_tiles(page):
    return page.expect_console_message(lambda message: "stays a sketch" in message.text)


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("plan", PLANS)
def test_nothing_spills_sideways(visit, plan, width):
    page = visit(PLANS[plan](), width)
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("width", [390, 1280])
def test_with_no_network_only_the_tiles_are_missing(visit, width):
    page = visit(two_days(), width)
    text = page.inner_text("body")
    for expected in ("Kämp Café", "80% chance of rain", "€135.50", "Swimwear", "© OpenStreetMap"):
        assert expected in text
    assert page.locator("#day-1 .marker text").all_text_contents() == ["1", "2", "3"]
    assert page.locator("#day-1 .badge").all_text_contents() == ["1", "2", "3"]
    assert page.locator("#day-1 .route:visible").count() == 2
    assert page.locator(".bar i:visible").count() == 3
    assert page.locator("img, image[href]").count() == 0


def test_the_map_is_beside_the_timeline_on_a_desktop_and_above_it_on_a_phone(visit):
    def boxes(page):
        return (page.locator(f"#day-1 {part}").bounding_box() for part in (".map", ".timeline"))

    map_, timeline = boxes(visit(two_days(), 1280))
    assert map_["x"] >= timeline["x"] + timeline["width"]
    map_, timeline = boxes(visit(two_days(), 390))
    assert map_["y"] + map_["height"] <= timeline["y"]


def test_each_stop_and_day_links_to_directions(visit):
    links = visit(two_days()).locator("#day-1 a[href*='/maps/dir/']")
    route, *stops = links.evaluate_all("links => links.map(link => link.href)")
    assert "origin=60.170200%2C24.952200" in route
    assert len(stops) == 3
    assert "destination=60.167900%2C24.947300&travelmode=walking" in stops[1]


def test_a_marker_leads_to_its_stop(visit):
    page = visit(two_days(), 390)
    page.locator("#day-1 .marker").nth(2).click()
    assert page.inner_text(":target h3") == "Ateneum"


def test_tiles_load_only_for_maps_in_view(visit):
    page = visit(a_month(), tile=lambda route: route.fulfill(body=PIXEL, content_type="image/gif"))
    page.locator("#day-1 .map").scroll_into_view_if_needed()
    page.wait_for_selector("#day-1 image:not([href])", state="detached")
    assert page.locator("#day-1 image[href]").count() > 0
    assert page.locator("#day-30 image[href]").count() == 0


@pytest.mark.parametrize("refusal", [{"status": 403}, {"headers": {"cache-control": "no-cache"}}])
def test_a_tile_server_that_refuses_is_asked_once_and_not_shown(visit, refusal):
    asked = []

    def refuse(route):
        asked.append(route.request.url)
        route.fulfill(body=PIXEL, content_type="image/gif", **refusal)

    page = visit(trip(day()))
    with refusal_of_tiles(page):
        visit(trip(day(stop("Ateneum"))), tile=refuse)
    assert len(asked) == 1
    assert page.locator("image[href]").count() == 0


def test_the_stop_under_way_is_marked(visit):
    assert visit(two_days(), now=at("12:45")).inner_text(".now h3") == "Kämp Café"


def test_print_is_dark_on_white_with_the_map_and_without_buttons(visit):
    page = visit(two_days())
    background = "getComputedStyle(document.body).backgroundColor"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) == "rgb(22, 21, 20)"
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
    assert page.locator(".map:visible").count() == 2
    assert page.locator("nav:visible, .action:visible").count() == 0


def test_a_name_runs_no_script(visit):
    name = "<script>document.title = 'ran'</script>"
    page = visit(trip_saying(name))
    assert page.inner_text("#day-1-1 h3") == name
    assert page.title() != "ran"

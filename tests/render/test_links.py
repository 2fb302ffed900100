from urllib.parse import parse_qs, urlsplit

import pytest

from planner_cli.domain.geo import Point
from planner_cli.render.links import Waypoint, mail_link, phone_link, routes_through, web_link


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("https://example.org/a?b=1&c=%20", "https://example.org/a?b=1&c=%20"),
        ("www.example.org/menu", "https://www.example.org/menu"),
        ('http://example.org/a (b)"<', "http://example.org/a%20%28b%29%22%3C"),
        ("https://example.org;https://example.com", "https://example.org"),
        ("javascript:alert(1)", None),
        ("data:text/html,x", None),
        ("file:///plan", None),
        ("//example.org", None),
        ("ask at the door", None),
    ],
)
def test_only_web_addresses_become_links(address, link):
    assert web_link(address) == link


@pytest.mark.parametrize(
    ("number", "link"),
    [
        ("+358 40 561 9179", "tel:+358405619179"),
        ("+44 (0)20 7946-0000; +44 20 7946 0001", "tel:+442079460000"),
        ("(09) 123 456", "tel:09123456"),
        ("ask at the door", None),
        ("*21*123456#", None),
    ],
)
def test_only_phone_numbers_are_dialled(number, link):
    assert phone_link(number) == link


def test_a_mail_link_holds_an_address_and_nothing_more():
    assert mail_link("hall@example.org;bar@example.org") == "mailto:hall@example.org"
    assert mail_link("hall@example.org?body=hello") is None


def routes(*modes):
    """Through one more place than there are legs. A place's latitude is its number."""
    return routes_through(
        [
            Waypoint(number, Point(lat=number, lon=0), mode)
            for number, mode in enumerate(("walk", *modes), 1)
        ]
    )


@pytest.mark.parametrize(("legs", "links"), [(0, 0), (1, 1), (4, 1), (5, 2), (9, 3)])
def test_a_long_walk_is_split_into_links_that_a_phone_opens_and_that_join_up(legs, links):
    queries = [parse_qs(urlsplit(route.url).query) for route in routes(*["walk"] * legs)]
    assert len(queries) == links
    reached = 1
    for query in queries:
        between = query["waypoints"][0].split("|") if "waypoints" in query else []
        points = query["origin"] + between + query["destination"]
        numbers = [int(float(point.split(",")[0])) for point in points]
        assert len(between) <= 3
        assert numbers == list(range(reached, reached + len(numbers)))
        reached = numbers[-1]
    assert reached == legs + 1


def test_each_link_has_one_mode_and_a_ride_has_no_waypoints():
    found = routes("walk", "walk", "transit", "transit", "taxi", "flight", "drive")
    assert [(r.label, *parse_qs(urlsplit(r.url).query)["travelmode"]) for r in found] == [
        ("Walk 1–3", "walking"),
        ("Ride 3–4", "transit"),
        ("Ride 4–5", "transit"),
        ("Drive 5–6", "driving"),
        ("Drive 7–8", "driving"),
    ]

from urllib.parse import parse_qs, urlsplit

import pytest

from planner_cli.domain.geo import Point
from planner_cli.render.links import directions_through, web_link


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


@pytest.mark.parametrize(("count", "links"), [(0, 0), (1, 0), (2, 1), (11, 1), (12, 2), (22, 3)])
def test_a_long_route_is_split_into_links_that_join_up(count, links):
    points = [Point(lat=number, lon=0) for number in range(count)]
    queries = [parse_qs(urlsplit(link).query) for link in directions_through(points, on_foot=True)]
    assert len(queries) == links
    reached = 0
    for query in queries:
        between = query["waypoints"][0].split("|") if "waypoints" in query else []
        latitudes = [
            float(p.split(",")[0]) for p in query["origin"] + between + query["destination"]
        ]
        assert len(between) <= 9
        assert latitudes == list(range(reached, reached + len(latitudes)))
        reached = int(latitudes[-1])
    assert reached == max(count - 1, 0)

"""Frankfurter, Tavily, Photon and OSRM."""

import re
from itertools import pairwise

from rapidfuzz import fuzz

from planner_cli.domain.geo import Point
from tests.support.services.server import Reply, StandIn

NOT_FOUND = Reply({"message": "not found"}, 404)


class Rates(StandIn):
    key = "RATES"
    date = "2027-04-30"
    empty = {}  # noqa: RUF012

    def __init__(self):
        super().__init__()
        self.per_euro = {"EUR": 1, "USD": 1.25, "GBP": 0.8, "JPY": 160, "LKR": 350, "THB": 40}

    def answer(self, request):
        pair = re.fullmatch(r"/v2/rate/(\w+)/(\w+)", request.path)
        if not pair or not set(pair.groups()) <= self.per_euro.keys():
            return NOT_FOUND
        base, quote = pair.groups()
        rate = round(self.per_euro[quote] / self.per_euro[base], 5)
        return {"date": self.date, "base": base, "quote": quote, "rate": rate}


class Tavily(StandIn):
    """Gives `results` ({title, url, content}) when set, and otherwise pages about the query."""

    key = "TAVILY"
    api_key = "tvly-key-for-tests"
    results = None
    keyless_searches_left = 100
    empty = {}  # noqa: RUF012
    rate_limited = Reply({"detail": {"error": "Rate limit exceeded."}}, 429, {"retry-after": "60"})

    def answer(self, request):
        if (request.method, request.path) != ("POST", "/search"):
            return NOT_FOUND
        if request.headers.get("x-tavily-access-mode") == "keyless":
            self.keyless_searches_left -= 1
            if self.keyless_searches_left < 0:
                return Reply({"error": {"code": "daily_cap", "message": "Cap reached."}}, 429)
        elif request.headers.get("authorization") != f"Bearer {self.api_key}":
            return Reply({"detail": {"error": "Unauthorized: missing or invalid API key."}}, 401)
        query = request.json["query"]
        if len(query) > 400:
            return Reply({"detail": {"error": "Query is too long."}}, 400)
        results = self._about(query) if self.results is None else self.results
        return {"query": query, "results": results[: request.json.get("max_results", 5)]}

    def _about(self, query):
        slug = "-".join(re.findall(r"\w+", query.lower()))
        return [
            {
                "title": f"Page {number} on {query}",
                "url": f"https://example.org/{slug}/{number}",
                "content": f"What page {number} says about {query}.",
                "score": 0.9,
            }
            for number in range(1, 6)
        ]


class Photon(StandIn):
    """Searches the shared map. Like the real one, it also gives names that are merely close."""

    key = "PHOTON"

    def __init__(self, world):
        super().__init__()
        self._world = world

    def answer(self, request):
        if request.path.rstrip("/") != "/api":
            return NOT_FOUND
        text = request.query["q"].casefold()
        west, south, east, north = map(
            float, request.query.get("bbox", "-180,-90,180,90").split(",")
        )
        scored = [
            (fuzz.WRatio(text, element.tags["name"].casefold()), element)
            for element in self._world.elements
            if "name" in element.tags and element.touches(south, west, north, east)
        ]
        best = sorted((hit for hit in scored if hit[0] > 60), key=lambda hit: -hit[0])
        features = [_feature(element) for _, element in best[: int(request.query["limit"])]]
        return {"type": "FeatureCollection", "features": features}


def _feature(element):
    main_keys = (
        "tourism",
        "amenity",
        "leisure",
        "historic",
        "shop",
        "place",
        "building",
        "highway",
    )
    key = next((key for key in main_keys if key in element.tags), "place")
    return {
        "type": "Feature",
        "geometry": {"type": "Point", "coordinates": [element.centre.lon, element.centre.lat]},
        "properties": {
            "osm_type": element.type[0].upper(),
            "osm_id": element.id,
            "osm_key": key,
            "osm_value": element.tags.get(key, "yes"),
            "name": element.tags["name"],
        },
    }


class Osrm(StandIn):
    """Every walk is `detour` times the straight line, at 5 km/h."""

    key = "OSRM"
    detour = 1.3
    snap_metres = 5
    empty = {"code": "Ok", "routes": [], "waypoints": []}  # noqa: RUF012

    def answer(self, request):
        route = re.fullmatch(r"/route/v1/\w+/([-\d.,;]+)", request.path)
        if not route:
            return Reply({"code": "InvalidUrl", "message": "URL string malformed"}, 400)
        pairs = [pair.split(",") for pair in route[1].split(";")]
        if len(pairs) < 2:
            return Reply({"code": "InvalidOptions", "message": "Too few coordinates"}, 400)
        points = [Point(lat=lat, lon=lon) for lon, lat in pairs]
        metres = [1000 * self.detour * start.km_to(end) for start, end in pairwise(points)]
        legs = [{"distance": distance, "duration": distance * 3.6 / 5} for distance in metres]
        waypoints = [{"distance": self.snap_metres} for _ in points]
        return {"code": "Ok", "routes": [{"legs": legs}], "waypoints": waypoints}

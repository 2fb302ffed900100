"""An Overpass server that evaluates a plain subset of the query language, and refuses the rest."""

import json
import re
from collections import defaultdict

from tests.support.services.server import Reply, StandIn

TIMED_OUT = {
    "osm3s": {"timestamp_osm_base": "2027-04-30T12:00:00Z"},
    "elements": [],
    "remark": 'runtime error: Query timed out in "query" at line 1 after 31 seconds.',
}

_STRING = r'"(?:[^"\\]|\\.)*"'
_NUMBER = r"-?\d+(?:\.\d+)?"
_FILTER = re.compile(
    rf"\[(?P<key>{_STRING})(?:(?P<operator>=|~)(?P<value>{_STRING})(?P<any_case>,i)?)?\]"
    rf"|\((?P<box>{_NUMBER}(?:,{_NUMBER}){{3}})\)"
    r"|\((?:id:)?(?P<ids>\d+(?:,\d+)*)\)"
)
_ANY_FILTER = re.sub(r"\?P<\w+>", "?:", _FILTER.pattern)
_STATEMENT = re.compile(rf"\s*(nwr|node|way|relation)((?:{_ANY_FILTER})+);")
_QUERY = re.compile(
    r"\[out:json\]\[timeout:\d+\](?:\[maxsize:\d+\])?;\s*"
    rf"\((?P<union>(?:{_STATEMENT.pattern})+)\s*\);\s*out(?P<out>(?: (?:body|tags|center|bb))*);\s*"
)


class Overpass(StandIn):
    key = "OVERPASS"
    empty = {"osm3s": TIMED_OUT["osm3s"], "elements": []}  # noqa: RUF012

    def __init__(self, world):
        super().__init__()
        self._world = world
        self.served = []
        """How many elements each answered query gave."""

    @property
    def queries(self):
        return [request.form["data"] for request in self.requests]

    def answer(self, request):
        if request.path != "/api/interpreter":
            return Reply(b"<html>Not found</html>", 404)
        if request.headers.get("user-agent", "python").lower().startswith(("python", "curl")):
            return Reply(b"<html>Not acceptable</html>", 406)
        query = _QUERY.fullmatch(request.form.get("data", ""))
        if not query:
            return Reply(b"<html>Error: line 1: parse error</html>", 400)
        found = self._evaluate(query["union"])
        self.served.append(len(found))
        return {**self.empty, "elements": [_printed(item, query["out"].split()) for item in found]}

    def _evaluate(self, union):
        by_key = defaultdict(list)
        for element in self._world.elements:
            for key in element.tags:
                by_key[key].append(element)
        found = {}
        for kind, text in _STATEMENT.findall(union):
            filters = list(_FILTER.finditer(text))
            tests = [_test(one) for one in filters]
            pools = [by_key[json.loads(one["key"])] for one in filters if one["key"]]
            for element in min(pools, key=len, default=self._world.elements):
                if kind in ("nwr", element.type) and all(test(element) for test in tests):
                    found[element.type, element.id] = element
        return list(found.values())


def _test(one):
    if one["box"]:
        box = [float(number) for number in one["box"].split(",")]
        return lambda element: element.touches(*box)
    if one["ids"]:
        return lambda element: str(element.id) in one["ids"].split(",")
    key = json.loads(one["key"])
    if not one["operator"]:
        return lambda element: key in element.tags
    value = json.loads(one["value"])
    if one["operator"] == "=":
        return lambda element: element.tags.get(key) == value
    pattern = re.compile(value, re.IGNORECASE if one["any_case"] else 0)
    return lambda element: key in element.tags and pattern.search(element.tags[key])


def _printed(element, out):
    printed = {"type": element.type, "id": element.id, "tags": element.tags}
    if element.type == "node":
        # `out tags` alone leaves a node's position out.
        return printed if out == ["tags"] else {**printed, **dict(element.centre)}
    geometry = [word for word in out if word in ("center", "bb")][-1:]
    if geometry == ["center"]:
        printed["center"] = dict(element.centre)
    if geometry == ["bb"]:
        corners = ("minlat", "minlon", "maxlat", "maxlon")
        printed["bounds"] = dict(zip(corners, element.box, strict=True))
    return printed

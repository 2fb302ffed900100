"""Geofabrik and the Mobility Database: a list of files, and the files."""

import csv
import hashlib
import io

from tests.support.services.server import Reply, StandIn

BOX_COLUMNS = [
    f"location.bounding_box.{edge}"
    for edge in ("minimum_latitude", "minimum_longitude", "maximum_latitude", "maximum_longitude")
]
COLUMNS = [
    *("id", "data_type", "location.country_code", "location.municipality", "provider", "name"),
    *("urls.direct_download", "urls.authentication_type", "urls.latest", "urls.license"),
    *(*BOX_COLUMNS, "status", "redirect.id"),
]


class FileServer(StandIn):
    """Serves `files` by path. Each of `cuts` ends one map or feed after so many bytes."""

    def __init__(self):
        super().__init__()
        self.files = {}
        self.cuts = []
        self.takes_ranges = True

    def ranges_asked(self, path):
        gets = (each for each in self.requests if each.path == path and each.method == "GET")
        return [request.headers.get("range") for request in gets]

    def answer(self, request):
        if request.path not in self.files:
            return Reply(b"Not found", 404)
        body = self.files[request.path]
        tag = f'"{hashlib.sha256(body).hexdigest()[:12]}"'
        reply = Reply(body, headers={"ETag": tag})
        is_unchanged = request.headers.get("if-range", tag) == tag
        if self.takes_ranges and is_unchanged and "range" in request.headers:
            first = int(request.headers["range"].removeprefix("bytes=").removesuffix("-"))
            if first >= len(body):
                return Reply(b"", 416, {"Content-Range": f"bytes */{len(body)}"})
            span = f"bytes {first}-{len(body) - 1}/{len(body)}"
            reply = Reply(body[first:], 206, {"ETag": tag, "Content-Range": span})
        if self.cuts and request.method == "GET" and request.path.endswith((".pbf", ".zip")):
            reply.cut_after = self.cuts.pop(0)
        return reply


class Geofabrik(FileServer):
    key = "GEOFABRIK"

    def __init__(self):
        super().__init__()
        self.regions = []

    def add(self, name, box, extract, holes=()):
        """List a region under its public address, and give the path of its extract."""
        path = f"/world/{name.lower()}-latest.osm.pbf"
        self.files[path] = extract
        self.files[f"{path}.md5"] = f"{hashlib.md5(extract).hexdigest()}  {path[7:]}\n".encode()
        rings = [[[w, s], [e, s], [e, n], [w, n], [w, s]] for s, w, n, e in (box, *holes)]
        urls = {"pbf": f"https://download.geofabrik.de{path}"}
        self.regions.append(
            {
                "type": "Feature",
                "properties": {"id": name.lower(), "name": name, "urls": urls},
                "geometry": {"type": "MultiPolygon", "coordinates": [rings]},
            }
        )
        return path

    def answer(self, request):
        if request.path == "/index-v1.json":
            return {"type": "FeatureCollection", "features": self.regions}
        return super().answer(request)


class Mobility(FileServer):
    key = "MOBILITY"

    def __init__(self):
        super().__init__()
        self.rows = []
        self.add("mdb-0", (59, 10, 60, 11))  # The real list is never empty.

    def add(self, key, box, feed=b"", **columns):
        """List a feed on the catalogue's own mirror, and give its path."""
        path = f"/{key}/latest.zip"
        self.files[path] = feed
        self.rows.append(
            {
                "id": key,
                "data_type": "gtfs",
                "provider": key,
                "urls.latest": f"https://files.mobilitydatabase.org{path}",
                **dict(zip(BOX_COLUMNS, box or (), strict=False)),
                **columns,
            }
        )
        return path

    def answer(self, request):
        if request.path != "/feeds_v2.csv":
            return super().answer(request)
        text = io.StringIO()
        table = csv.DictWriter(text, COLUMNS)
        table.writeheader()
        table.writerows(self.rows)
        return Reply(text.getvalue().encode())

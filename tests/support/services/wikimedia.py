"""Wikivoyage and Wikidata."""

import re

from tests.support.services.server import Reply, StandIn

MAX_BATCH = 50


def _error(code):
    return {"error": {"code": code, "info": code}}


class Wikivoyage(StandIn):
    """Serves `pages` (title to wikitext), following `redirects`."""

    key = "WIKIVOYAGE"
    empty = {"batchcomplete": ""}  # noqa: RUF012
    rate_limited = Reply(b"Too many requests", 429, {"Retry-After": "60"})

    def __init__(self):
        super().__init__()
        self.pages = {}
        self.redirects = {}

    def answer(self, request):
        if request.path != "/w/api.php":
            return Reply(b"Not found", 404)
        asked = request.query["titles"].split("|")
        if len(asked) > MAX_BATCH:
            return _error("toomanyvalues")
        titles = dict.fromkeys(self.redirects.get(title, title) for title in asked)
        moved = [{"from": old, "to": self.redirects[old]} for old in asked if old in self.redirects]
        pages = dict(self._page(number, title) for number, title in enumerate(titles, 1))
        return {"query": {"pages": pages, **({"redirects": moved} if moved else {})}}

    def _page(self, number, title):
        if title not in self.pages:
            return str(-number), {"ns": 0, "title": title, "missing": ""}
        revision = {"revid": number, "slots": {"main": {"*": self.pages[title]}}}
        return str(number), {"pageid": number, "ns": 0, "title": title, "revisions": [revision]}


class Wikidata(StandIn):
    """`articles` maps an id to its number of Wikipedia articles. Other ids are missing."""

    key = "WIKIDATA"
    empty = {"entities": {}}  # noqa: RUF012
    rate_limited = Wikivoyage.rate_limited

    def __init__(self):
        super().__init__()
        self.articles = {}
        self.descriptions = {}

    def answer(self, request):
        if request.path != "/w/api.php":
            return Reply(b"Not found", 404)
        ids = request.query["ids"].split("|")
        if len(ids) > MAX_BATCH:
            return _error("toomanyvalues")
        if not all(re.fullmatch(r"Q[1-9]\d*", item) for item in ids):
            return _error("no-such-entity")
        return {"entities": {item: self._entity(item, request.query) for item in ids}, "success": 1}

    def _entity(self, item, query):
        if item not in self.articles:
            return {"id": item, "missing": ""}
        languages = (chr(97 + n // 26) + chr(97 + n % 26) for n in range(self.articles[item]))
        sites = ["commonswiki", "enwikivoyage", *(f"{code}wiki" for code in languages)]
        entity = {"id": item, "sitelinks": {site: {"site": site, "title": item} for site in sites}}
        if "descriptions" in query["props"].split("|"):
            text = self.descriptions.get(item)
            entity["descriptions"] = {"en": {"language": "en", "value": text}} if text else {}
        return entity

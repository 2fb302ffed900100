"""How famous a place is, as the number of Wikipedias with an article on it."""

import re
from collections.abc import Sequence
from datetime import timedelta

from planner_cli.domain.notes import Source, Sourced
from planner_cli.domain.record import Json
from planner_cli.errors import SourceError
from planner_cli.sources.guide.wikivoyage import WIKIMEDIA_ALLOWANCE
from planner_cli.sources.net.background import side_by_side
from planner_cli.sources.net.fetcher import Fetcher, empty_reply
from planner_cli.sources.net.service import Service

WIKIDATA = Service(
    key="WIKIDATA",
    name="Wikidata",
    public_url="https://www.wikidata.org",
    path="/w/api.php",
    source=Source(name="Wikidata", url="https://www.wikidata.org/", credit="Wikidata, CC0"),
    lifetime=timedelta(days=90),
    allowance=WIKIMEDIA_ALLOWANCE,
)

BATCH = 50
UNRANKED = "Sights were ranked without its measure of fame."

_ID = re.compile(r"Q[1-9][0-9]{0,8}")
_NOT_WIKIPEDIAS = frozenset(
    f"{site}wiki"
    for site in (
        *("commons", "species", "meta", "mediawiki", "wikidata", "sources", "incubator"),
        *("outreach", "wikimania", "wikifunctions", "foundation"),
    )
)


def is_id(text: str) -> bool:
    """Map tags hold lists and slips too, and one of those would fail a whole request."""
    return _ID.fullmatch(text) is not None


def sitelinks(fetcher: Fetcher, ids: Sequence[str]) -> Sourced[dict[str, int]]:
    def load(missing: list[str]) -> dict[str, int]:
        batches = [missing[start : start + BATCH] for start in range(0, len(missing), BATCH)]
        answers = side_by_side(lambda batch: _ask(fetcher, batch), batches)
        return {item: count for answer in answers for item, count in answer.items()}

    return fetcher.get_many(WIKIDATA, ids, int, load, UNRANKED)


def count_articles(entity: Json) -> int:
    sites = entity.get("sitelinks", ())
    return sum(site.endswith("wiki") and site not in _NOT_WIKIPEDIAS for site in sites)


def _ask(fetcher: Fetcher, ids: list[str]) -> dict[str, int]:
    query = {"action": "wbgetentities", "props": "sitelinks", "format": "json"}
    reply = fetcher.http.json(WIKIDATA, {**query, "ids": "|".join(ids)})
    if "error" in reply:
        # An id that was never issued fails the batch, and the error names it.
        unknown = reply["error"].get("id")
        if unknown not in ids:
            raise SourceError(WIKIDATA.name, f"{WIKIDATA.name} refused the request.")
        others = [item for item in ids if item != unknown]
        return {unknown: 0, **(_ask(fetcher, others) if others else {})}
    if not reply["entities"]:
        raise empty_reply(WIKIDATA)
    entities = {
        entity.get("redirects", {}).get("from", item): entity
        for item, entity in reply["entities"].items()
    }
    return {item: count_articles(entities.get(item, {})) for item in ids}

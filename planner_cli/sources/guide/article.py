"""What is kept of a Wikivoyage article."""

from planner_cli.domain.geo import Point
from planner_cli.domain.money import Money
from planner_cli.domain.record import Record


class Listing(Record):
    """One place that an article recommends."""

    id: str
    type: str
    """`see`, `do`, `buy` or `eat`."""
    names: tuple[str, ...]
    """Its name and then its other names. Empty when the article takes them from Wikidata."""
    category: str | None = None
    point: Point | None = None
    wikidata: str | None = None
    is_notable: bool = False
    """True when it has a picture or an encyclopedia entry."""
    address: str | None = None
    hours: str | None = None
    price: Money | None = None
    description: str | None = None
    website: str | None = None


class Article(Record):
    """The guide to one town or district."""

    title: str
    centre: Point | None = None
    listings: tuple[Listing, ...] = ()
    highlights: tuple[str, ...] = ()
    """The names set in bold where it sums up what to see."""
    districts: tuple[str, ...] = ()
    """The titles of its district articles, the most often linked first."""

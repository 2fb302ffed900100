"""Small conveniences for calling the sources as a new process would."""

from datetime import datetime, timedelta

from planner_cli.domain.geo import City
from planner_cli.domain.progress import SilentProgress
from planner_cli.settings import load_settings
from planner_cli.sources.catalog import Sources

HELSINKI = City(name="Helsinki", country="FI", lat=60.1695, lon=24.9354, timezone="Europe/Helsinki")


def new_sources(**variables):
    return Sources(load_settings().overriding(**variables), SilentProgress())


def later(**span):
    """A value for PLANNER_NOW."""
    return datetime.isoformat(load_settings().now() + timedelta(**span))

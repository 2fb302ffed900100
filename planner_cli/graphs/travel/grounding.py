"""Everything that the sources know about a trip."""

from planner_cli.domain.brief import Brief
from planner_cli.domain.grounds import CityGrounds, Grounds
from planner_cli.domain.notes import Notice, Sourced
from planner_cli.domain.plan import Proposal
from planner_cli.domain.progress import Progress
from planner_cli.planning.trip.frame import Frame
from planner_cli.sources.catalog import Sources
from planner_cli.sources.sourced import joined


def ground_trip(
    brief: Brief,
    frame: Frame,
    sources: Sources,
    progress: Progress,
    proposals: tuple[Proposal, ...] = (),
) -> Grounds:
    maps = [
        sources.maps.places_near(stay.city)
        or Sourced((), warnings=(Notice(code="no_places", message=f"No map of {stay.city.name}."),))
        for stay in brief.stays
    ]
    cities = (CityGrounds(s.city, m.value) for s, m in zip(brief.stays, maps, strict=True))
    whole = joined(tuple(cities), maps)
    return Grounds(whole.value, sources=whole.sources, warnings=whole.warnings)

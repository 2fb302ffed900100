"""Finding what a message mentions: dates, times, sums, counts, places, stops and kinds.

These are candidates only, and may overlap. An entity acts when a template takes it.
"""

# Each module registers the slots that it can fill.
from planner_cli.language.entities import (  # noqa: F401
    bookings,
    event_figures,
    event_parts,
    event_questions,
    events,
    family,
    figures,
    people,
    person_names,
    places,
    scopes,
    stops,
    units,
    weather_places,
    weather_times,
    wishes,
)

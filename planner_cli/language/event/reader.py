"""Reading a message about an event by rule. The order matters: each rule claims its words."""

from datetime import datetime

from planner_cli.domain.event import EventBrief, EventPlan
from planner_cli.domain.event_edits import EventEdit, EventReading
from planner_cli.domain.geo import Gazetteer
from planner_cli.language.event import items, occasions, people, sums, timing, venues
from planner_cli.language.event.enquiries import read_enquiry
from planner_cli.language.event.reading import Reading
from planner_cli.language.reader.message import Message
from planner_cli.language.reader.spelling import respelt

_REPLAN = (
    r"(?:please )?(?:re ?plan|refresh|redo|update|recheck|check|try)"
    r"(?: it| the plan| the event)?(?: again)?(?: please)?[.!]?"
)
_RULES = (
    venues.read_shortlist_pick,
    venues.read_own_place,
    venues.read_capacity,
    people.read_diet_counts,
    people.read_ages,
    people.read_head_count,
    sums.read_quotes,
    sums.read_budget,
    occasions.read_occasion,
    venues.read_named_venue,
    venues.read_venue_kind,
    venues.read_setting,
    people.read_alcohol,
    timing.read_changes_of_length,
    items.read_items,
    timing.read_dates_and_days,
    timing.read_hours,
    people.read_bare_head_count,
    venues.read_town,
    occasions.read_topic,
    occasions.read_unlisted_occasion,
    occasions.settle_childrens_party,
)


def read_event(
    message: str,
    *,
    gazetteer: Gazetteer,
    now: datetime,
    brief: EventBrief | None = None,
    plan: EventPlan | None = None,
) -> EventReading:
    """Raises InputError for a date, time or sum that is impossible."""
    words, corrections = respelt(message, gazetteer)
    if plan and (enquiry := read_enquiry(words)):
        return EventReading(enquiry=enquiry)
    if plan and words.matches(_REPLAN):
        return EventReading(edit=EventEdit(replan=True))
    brief = brief or EventBrief()
    named = venues.likeliest_town(words, gazetteer, is_follow_up=brief.city is not None)
    city = (named and named.city) or brief.city
    reading = Reading(words, gazetteer, now, brief, plan, city, notes=corrections)
    for rule in _RULES:
        rule(reading)
    return reading.result()


def mentions_event(message: str) -> bool:
    """Whether a message asks for an event to be planned, and not for a trip or a meal on one."""
    return occasions.asks_for_event(Message(message))

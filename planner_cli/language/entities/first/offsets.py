"""Whether `the day after` says when the plan is, or when something else happens."""

from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.first.cues import cue
from planner_cli.language.entities.first.dates import DatesMeant
from planner_cli.language.entities.first.roles import points_of
from planner_cli.language.entities.text import Span

_HEDGE = r"ideally|preferably|thinking|maybe|about|around|probably|like|on|for|the|plus"
_THE_EVENT = r"it|it'(?:d|ll|s)|celebrat\w+"
_COMING = (
    r"arriv(?:e|al|ing)|land(?:ing)?|reach|flying|stay(?:ing)?|extend|add"
    r"|(?:get|getting|fly|go|come|head|drive) (?:in|there|down|up|over)"
)
_TRAVELLING = r"plan|go|off|see|visit|explore|sightseeing|do|start(?:ing)?(?= (?:on )?(?:the )?$)"
_ANOTHER_MATTER = r"ends?|finish\w*|leaves|marriage|birthday|contract|job|term|festival"


def is_the_plans(offset: DatesMeant, found: Entities) -> bool:
    """It is so only if the words that lead up to it speak of the plan."""
    assert offset.anchor is not None
    lead = _lead_of(offset.span, found)
    if all(word.matches(_HEDGE) for word in lead.words()):
        return True
    if found.situation.kind == "event":
        leads_up_to_it = offset.last == offset.anchor.last  # `Mehendi on the two days before`.
        return leads_up_to_it or _is_the_events(lead, offset.anchor, found)
    return _is_the_trips(lead, offset.anchor, found)


def _lead_of(words: Span, found: Entities) -> Span:
    lead = Span(found.message.message, words.clause.start, words.start)  # With its names.
    joints = list(lead.find_all("and|but|so"))
    return lead.beyond(joints[-1]) if joints else lead


def _is_the_events(lead: Span, anchor: DatesMeant, found: Entities) -> bool:
    """`She turns 8 on 9 June, party the Saturday after`, but not `guests arrive the day before`."""
    nouns = {span.words()[-1].key for span in found.spans("occasion_words")}
    is_named = lead.find(_THE_EVENT) or any(word.key in nouns for word in lead.words())
    return bool(is_named) or points_of(anchor.span, "plan_date", found) < 0


def _is_the_trips(lead: Span, anchor: DatesMeant, found: Entities) -> bool:
    """`Exams end on 11 June, so Porto the day after`, but not `my sister joins a day later`."""
    if lead.find(_COMING):
        return not lead.find("they|others|friends|parents|is")
    matters = f"{cue('occasion')}|{cue('long_occasion')}|{_ANOTHER_MATTER}"
    is_anothers_date = (
        anchor.period or not anchor.span.find(r"\d\w*") or anchor.span.clause.find(matters)
    )
    is_of_the_trip = lead.find(_TRAVELLING) or any(map(lead.overlaps, found.spans("town")))
    return bool(is_anothers_date and is_of_the_trip)

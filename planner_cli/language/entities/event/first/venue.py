"""Where a first request wants its event: a kind of venue, the organiser's own, and what it has."""

from collections.abc import Iterator

from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.event.first.nouns import (
    DETERMINER,
    Noun,
    describes_another,
    find_nouns,
    listed,
    refusal_of,
)
from planner_cli.language.entities.event.occasions import OwnPlace
from planner_cli.language.entities.vocabulary import is_capitalised

_OWNER = (
    r"(?:my|our|his|her|their)(?: [\w-]+(?: in laws?)?(?:'s|s'?))?|(?:the |a )?[\w-]+(?:'s|s')"
    r"|(?:the )?(?:company|family|parents|society|firm)"
)
_OWNED = rf"(?:at|in|on|@|use|using|opening of) (?:{_OWNER})(?: (?!in|at|on|for|and)[\w-]+){{0,2}}"
_ALWAYS_OWN = (
    r"back ?yard|back garden|club ?rooms?|club ?house|office|boardroom|hq|canteen|shop|showroom"
    r"|(?:break|staff) room"
)
_IS_BOOKED = (
    r"(?:is |has been |'s )?(?:already |all )?(?:booked|sorted|reserved|hired|available"
    r"|confirmed|secured|free)"
    r"(?: already)?"
)
_HAS_BOOKED = (
    r"(?:booked|reserved|hired|rented|secured|using|(?:have|got|use)(?= the| our))(?: already)?"
    rf"(?: {DETERMINER})?"
)
_ELSEWHERE = rf"(?:near|from|to|of|for|by|opposite|behind|outside|overlooking)(?: {DETERMINER})?"
_AS_A_PLACE = (
    r"(?:in|at|or|need|want|find|book|hire|like|maybe|ideally|prefer\w*)(?: an?| the| some)?"
    r"(?: \w+)?"
)
_VIEW = (
    r"(?:(?:sea|ocean|mountain|lake|river|city|harbou?r|water|skyline|valley|vineyard"
    r"|garden) )?views?"
    r"(?: (?:of|over) (?:the )?\w+)?"
)


@finds("own_venue")
def _own_venues(found: Entities) -> Iterator[Entity]:
    """`At our new flat`, `in my parents' backyard`, `our Hyderabad office`."""
    towns = [each.span for each in found["town"] if each.value.city]
    for hit in found.message.find_all(r"at (?:ours|mine|home)|back (?:to|at) (?:ours|the house)"):
        yield Entity(hit, OwnPlace("home", None), Certainty.PLANNED)
    for head, sort in listed("own_places").find_all(found.outside_names):
        lead = head.before(_OWNED) or head.before(r"(?<=, )(?:my|our)")
        is_usually_own = head.matches(_ALWAYS_OWN) and (
            head.before(r"(?:at|in)(?: the)?")
            or head.find("back ?yard|back garden")
            or head.after(_IS_BOOKED)
            or head.before(f"{_HAS_BOOKED}|society")
            or (head.find("room") and head.before(r"[,.]|our"))
        )
        if (
            not (lead or is_usually_own)
            or describes_another(head)
            or head.after("town|city|village")
        ):
            continue
        span = head.with_before(r"(?:at|in)(?: the)?")
        if lead and not any(map(lead.overlaps, towns)):
            span = lead.through(head)
        if refusal_of(span):
            continue
        name = "home" if sort == "home" else head.lower
        place = OwnPlace(name, True if sort == "outdoors" else None)
        if any(each.span.overlaps(span) for each in found["occasion_words"]):
            span = head
        yield Entity(span.with_after(_IS_BOOKED), place, Certainty.PLANNED)


@finds("booked_venue")
def _booked_venues(found: Entities) -> Iterator[Entity]:
    """One that needs no search: `the church hall is booked`, `at the fire station`."""
    own = [each.span for each in found["own_venue"]]
    particular = list(find_nouns(listed("particular_places"), found))
    for noun in (*particular, *find_nouns(listed("venues"), found)):
        lead = noun.whole.before(_HAS_BOOKED)
        if noun in particular and not noun.head.after("of"):
            lead = lead or noun.whole.before("(?:at|in|on) the(?: local)?")
        trail = noun.head.after(_IS_BOOKED)
        is_for_the_service = noun.head.matches(
            "church|chapel|mosque|temple"
        ) and found.message.find("then|after|afterwards|followed|reception")
        if (lead or trail) and not (any(map(noun.head.overlaps, own)) or is_for_the_service):
            span = (lead or noun.whole).through(trail or noun.head)
            if not (refusal_of(span) or span.before(r"need|needs|\w+n't")):
                yield Entity(span, noun.whole.text, Certainty.PLANNED)


@finds("wanted_venue")
def _wanted_venues(found: Entities) -> Iterator[Entity]:
    """A kind of venue, wherever it stands: `barn venue`, `a school hall would do`."""
    others = ("own_venue", "booked_venue", "venue_need", "menu_item", "town")
    taken = [
        each.span for name in others for each in found[name] if each.certainty > Certainty.GUESSED
    ]
    for noun in find_nouns(listed("venues"), found):
        is_taken = any(span.holds(noun.head) for span in taken)
        if _is_a_place(noun) and not (is_taken or refusal_of(noun.whole)):
            span = noun.head if any(map(noun.whole.overlaps, taken)) else noun.whole
            yield Entity(span.with_after("venue|setting|space"), noun.meaning)


@finds("venue_need")
def _venue_needs(found: Entities) -> Iterator[Entity]:
    """What the venue must have, by its name in the checklist."""
    for noun in find_nouns(listed("facilities"), found):
        is_hired = noun.head.before("portable|hire|rent") or noun.head.after("player|music|hire")
        if not (refusal_of(noun.head) or is_hired or describes_another(noun.head)):
            yield Entity(noun.head, noun.meaning, Certainty.PLANNED)
    for view in found.message.find_all(_VIEW):
        if not (view.before("private|of") or refusal_of(view)):
            name = view.text if view.find("views") else f"a {view.text}"
            yield Entity(view, name[0].lower() + name[1:], Certainty.PLANNED)


def _is_a_place(noun: Noun) -> bool:
    head, whole = noun.head, noun.whole
    is_a_name = any(map(is_capitalised, whole.words())) and is_capitalised(head.words()[-1])
    if is_a_name or describes_another(head) or whole.before(_ELSEWHERE) or head.after("rooms?"):
        return False
    if head.matches("bar|lounge|gym"):  # `An open bar` and `DJ, bar and buffet` ask for drinks.
        is_for_drinks = head.before(
            "open|cash|free|paid|pay|full|no|mobile|limited|hosted"
        ) or head.after("tab|staff")
        return bool(whole.before(_AS_A_PLACE) or head.after("or|with|w")) and not is_for_drinks
    return not head.before("main|bouncy|jumping|car|to|can|beer and|photo")

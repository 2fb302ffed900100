"""The ways in which a first request counts its guests, beside a number before `guests`."""

from collections.abc import Iterator
from itertools import pairwise

from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.numbers import NUMBER, SMALL, count_in

LEAST_FUNCTION = 25
"""A smaller number after `dinner` is its hour."""
LEAST_SUM = 1000
"""From here on, a bare `in total` is more likely said of money."""

IN_TOTAL = r"(?:in )?total|in all|all ?together|all up|all told"
ROUGHLY = (
    r"(?:about|around|roughly|approx\.?|approximately|maybe|perhaps|probably|circa|ca\.?|abt|like|say"
    r"|some|usually|normally|typically|nearly|almost|up to|max|only|just|~)"
)
COMING = (
    r"(?:(?:will|would|should|might|to|usually|normally|actually|have|are|can|who) )*"
    r"(?:come|coming|attend|attending|(?:turn|show)(?:s|ing)? up|show(?=[,.\n]|$)|make it"
    r"|said yes|confirmed"
    r"|signed up"
    r"|through the (?:gate|door)|registered|rsvp'?d|expected)"
)

_COUNT = (
    rf"(?:\d+ ?(?:-|to|or) ?|between {SMALL} and )?(?P<count>{NUMBER})(?:\+| ?ish| odd| or so)?"
)
_ALL_TOLD = (
    rf"{IN_TOTAL}|(?:counting|including|incl\.?|with) "
    r"(?:the |their )?(?:parents|partners|kids|children|families|us|me|plus ones|spouses|adults)"
)
_EACH_BRINGS_ONE = (
    r" ?and each (?:may|can) bring (?:a|one) guest|"
    r",? ?(?:each|all) (?:with|bringing|gets?) (?:an? |their )?(?:plus ones?|\+ ?1|partners?|guest)"
    r"| ?(?:plus|with|(?<!press )and) (?:their )?(?:partners|plus ones|spouses|a parent each)"
)
_GROUPS = r"tables|teams|groups|families|crews|classes"
_SIDE = (
    rf"(?P<count>{SMALL}) (?:\w+ )?(?:from|on) (?:(?:the|our|my|his|her|their) )?[a-z']+(?: side"
    r"| team)?"
)
_TO_ITS_CROWD = r" (?:\w+ day )?"
_MONEY = r"budget|spend|cost|price|pay|\$|£|€|aged?|ages|holds?|seats|capacity"


@finds("stated_count")
def _stated_counts(found: Entities) -> Iterator[Entity]:
    """A number that its neighbours make a head count: `usually 35 turn up`, `260 in total`."""
    numbers = [each.span for each in found["number"]]
    for hit in found.outside_names.find_all(_COUNT):
        if not any(span.overlaps(hit.part("count")) for span in numbers):
            continue
        lead = hit.before(
            r"(?:expect\w*|plan(?:ning)? (?:for|on)|cater(?:ing)? for|audience|crowd|turnout"
            r"|numbers|group|we'?ll be"
            r"|(?:we|but) (?:will|shall) be|(?:usually|normally|typically) (?:get|have|draw)"
            r"|hoping for"
            r"|invit\w+|figure)"
            rf"(?: is| of| are| will be|:)?(?: {ROUGHLY})*"
        )
        trail = hit.after(COMING) or hit.after(r"(?=tickets|of (?:our|the) \d)")
        is_small = count_in(hit["count"]) < LEAST_SUM and not hit.sentence.until(hit).find(_MONEY)
        if is_small and not trail:
            trail = hit.after(_ALL_TOLD)
        is_cued = (lead and (is_small or not lead.find("hoping"))) or trail
        if is_cued and not hit.clause.until(hit).find(_MONEY):
            span = (lead or hit.with_before(ROUGHLY)).through(trail or hit)
            yield Entity(span, count_in(hit["count"]), Certainty.PLANNED)
    yield from _by_function(found)
    yield from _products(found)
    yield from _with_partners(found)
    yield from _sides(found)


def _by_function(found: Entities) -> Iterator[Entity]:
    """`Mehendi 80 guests, sangeet 200, wedding 450`: each function has its own crowd."""
    functions = found.spans("wanted_item", "occasion_words")
    counts = [
        number
        for number in found["crowd"]
        if number.value >= LEAST_FUNCTION
        and number.span.text.isdigit()
        and number.span.after(r"[,.]|$")
        if any(each.gap_to(number.span).matches(_TO_ITS_CROWD) for each in functions)
        or number.span.before("main function")
    ]
    return (Entity(each.span, each.value, Certainty.PLANNED) for each in counts if found["guests"])


def _products(found: Entities) -> Iterator[Entity]:
    """`Ten teams of four`, `6 couples`."""
    pattern = (
        rf"(?:\d+ ?(?:-|to) ?)?(?P<groups>{SMALL}) "
        rf"(?:(?:{_GROUPS}) of (?:up to |about )?(?P<size>{SMALL})|couples|pairs)"
    )
    for hit in found.outside_names.find_all(pattern):
        size = count_in(hit["size"] or "2")
        yield Entity(hit, count_in(hit["groups"]) * size, Certainty.PLANNED)


def _with_partners(found: Entities) -> Iterator[Entity]:
    """`90 staff, each with a plus-one`."""
    for guests in found["guests"]:
        if partners := guests.span.after(_EACH_BRINGS_ONE):
            yield Entity(guests.span.through(partners), 2 * guests.value.size, Certainty.PLANNED)


def _sides(found: Entities) -> Iterator[Entity]:
    """`3 from us, 5 from the client`."""
    dates = found.spans("date", "time")
    sides = [hit for hit in found.message.find_all(_SIDE) if not any(map(hit.overlaps, dates))]
    if len(sides) == 1 and (others := sides[0].before(rf"(?P<count>{SMALL}) \w+s (?:and|plus|\+)")):
        sides = [others, *sides] if sides[0].find("our|my|us") else []  # `8 clients + 3 from us`.
    if len(sides) > 1 and all(
        a.gap_to(b).matches(r",? ?(?:and|plus|\+)? ?") for a, b in pairwise(sides)
    ):
        total = sum(count_in(hit["count"]) for hit in sides)
        yield Entity(sides[0].through(sides[-1]), total, Certainty.PLANNED)

"""Where the trip goes, where it starts from, and where the party sleeps."""

from dataclasses import replace

from planner_cli.domain.edits import Destination, Lodging
from planner_cli.language.reader.lengths import Length, check_days, find_lengths
from planner_cli.language.reader.message import LOOK_BACK, Span
from planner_cli.language.reader.numbers import SMALL, count_in
from planner_cli.language.reader.places import PlaceName, find_places
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.vocabulary import content_words, is_capitalised, is_ordinary

_LODGING = r"(?:hotel|hostel|airbnb|apartment|flat|guest ?house|accommodation|inn|resort)"
_STAYING = (
    r"(?:stay(?:ing)?|sleep(?:ing)?|based|lodging|booked(?: a room)?|a room) (?:at"
    rf"|in(?= (?:the )?{_LODGING}))"
    rf"|(?:our|my|the) {_LODGING}(?: is(?: called| at)?| will be| to|:)|{_LODGING}:"
)
_END_OF_A_NAME = (
    r"[,;!?(]|\.(?= |$)|(?<!\w)(?:in|for|from|with|on|near|and|but|until|so|we|i|instead"
    r"|please|now)"
)
_JOINT = r"[ ,]*(?:(?:and|&|\+|->?|→|/|then|also|plus|followed by|on|to|in|finally)[ ,]*)+|, ?"
_REPLACING = (
    r"instead|actually|rather|change\w*|switch\w*|make it|what about|how about|plan|trip to"
)
_ADDING = r"add|also|then|afterwards|after that|as well|too|plus|tack on"
_TOWN_CUE = r"from|in|(?:trip|head\w*|travel\w*|fly\w*|from(?: \w+){1,3}) to"
_STARTING_IN = r"(?:start|beginn?|originat)\w*(?: (?:our|my|the) \w+)? (?:in|at)"
_AN_OUTING = r"day ?trips? (?:out )?to|excursion to|(?:and|plus|with) a (?:trip|visit) to"


def guess_city(reading: Reading) -> None:
    """Only for its date and currency, which earlier rules need. It claims nothing."""
    named = (place for place in _places(reading) if not place.origin and place.city)
    known = [stay.city for stay in reading.brief.stays]
    likeliest = min(named, key=lambda place: not place.firm, default=None)
    is_new = likeliest and (not known or _is_asked_for(likeliest))
    reading.city = likeliest.city if likeliest and is_new else next(iter(known), None)


def read_lodging(reading: Reading) -> None:
    for cue in reading.message.find_all(_STAYING):
        rest = cue.sentence.beyond(cue.with_after("the"))
        end = _first(rest, _END_OF_A_NAME)
        name = rest.until(end) if end else rest
        words = name.words()
        if not any(is_capitalised(word) or not is_ordinary(word) for word in content_words(name)):
            continue
        name = words[0].through(words[-1])
        town = name.after(r"in (?P<town>[^\W\d]+)")
        cue.through(name).claim()
        reading.add("lodgings", Lodging(name=name.text, place=town["town"] if town else None))
    for thing in reading.things(reading.message):
        is_a_hotel = thing.sort == "sight" and thing.span.matches(
            r"(?:hotel|hostel) (?!de |des ).*"
        )
        if is_a_hotel and not thing.span.statement.says(r"see|visit|lunch|dinner|drinks|drop"):
            thing.span.with_before(r"booked(?: the)?").claim()
            reading.add("lodgings", Lodging(name=thing.span.text))


def read_destinations(reading: Reading) -> None:
    places = _with_starting_point(_places(reading), reading)
    for origin in [place for place in places if place.origin][:1]:
        origin.claim()
        reading.set(origin=origin.text)
    stays = _stays([place for place in places if not place.origin], reading)
    if not stays:
        return
    known = {stay.city for stay in reading.brief.stays}
    is_added = reading.plan is not None and _is_added(stays[0]) and stays[0].city not in known
    lengths = _lengths(stays, reading) if len(stays) > 1 or is_added else [None]
    for place in stays:
        place.claim()
    if reading.plan and len(stays) == 1 and stays[0].city in known and not _is_whole(stays[0]):
        return
    reading.add(
        "added_destinations" if is_added else "destinations",
        *(Destination(place=p.text, days=days) for p, days in zip(stays, lengths, strict=True)),
    )
    reading.message.take_all(rf"{SMALL} (?:different )?(?:cities|city|towns)")


def _places(reading: Reading) -> list[PlaceName]:
    """A stop's own name, or a famous sight's, is not a town."""
    sights = [thing.span for thing in reading.things(reading.message) if thing.sort == "sight"]

    def is_a_town(place: PlaceName) -> bool:
        words = place.span
        if not any(sight.start <= words.start and words.end <= sight.end for sight in sights):
            return True
        is_cued = bool(place.lookup and words.before(_TOWN_CUE))
        return reading.plan is None and (place.inside_name or place.is_well_known or is_cued)

    return list(filter(is_a_town, find_places(reading.message, reading.gazetteer)))


def _with_starting_point(places: list[PlaceName], reading: Reading) -> list[PlaceName]:
    """`starting in Denver and ending in Reno`: where a trip starts is not a stay of its own."""
    if len(places) < 2 or any(place.origin for place in places):
        return places
    first, second, *others = places
    cue = first.span.before(_STARTING_IN)
    if cue is None or others or first.span.gap_to(second.span).says(r"then|days?|nights?"):
        return places
    cue.claim()
    reading.note(cue.through(first.span), "where you set out from, with no days there")
    return [replace(first, origin=True), replace(second, firm=True)]


def _stays(places: list[PlaceName], reading: Reading) -> list[PlaceName]:
    """The first firm place, and those that the wording chains to it."""
    if reading.plan:
        known = {stay.city for stay in reading.brief.stays}
        places = [p for p in places if not p.inside_name and (_is_asked_for(p) or p.city in known)]
    places = [place for place in places if not _claim_if_given_up(place)]
    is_guess_needed = reading.plan is not None or not reading.brief.stays
    places = [place for place in places if place.firm] or places[:is_guess_needed]
    towns = [place for place in places if not _is_area(place)]
    countries = {place.city.country for place in towns if place.city}
    for area in [place for place in places if _is_area(place) and place.city]:
        if area.city and area.city.country in countries and not _is_chained(area, places):
            area.claim()
            places.remove(area)
    stays = places[:1]
    for place in places[1:]:
        if any(place.city and place.city == stay.city for stay in stays):
            place.claim()
        elif _follows(stays[-1], place):
            stays.append(place)
    return stays


def _is_area(place: PlaceName) -> bool:
    return bool(place.lookup and place.lookup.kind == "area")


def _is_chained(area: PlaceName, places: list[PlaceName]) -> bool:
    """`Rome then Sicily` has two stays; `Italy: Rome and Florence` does not have three."""
    return area is not places[0] and bool(area.span.before(r"then(?: to)?|and"))


def _claim_if_given_up(place: PlaceName) -> bool:
    """`Rome instead of Paris`."""
    if denial := place.span.before(r"instead of|rather than|not|forget(?: about)?|been to"):
        denial.through(place.span).claim()
    return bool(denial)


def _is_asked_for(place: PlaceName) -> bool:
    """In a follow-up, a town's name must be meant as a stay, and not as somewhere to look in on."""
    clause = place.span.sentence
    is_alone = all(
        place.span.start <= word.start < place.span.end for word in content_words(clause)
    )
    has_length = place.span.before(r"(?:days?|nights?|weekend|week) (?:in|to)")
    is_cued = clause.says(f"{_REPLACING}|{_ADDING}") and not clause.says("swap|replace")
    return bool(has_length or (place.is_well_known and (is_alone or is_cued or _is_whole(place))))


def _is_whole(place: PlaceName) -> bool:
    """Whether the words describe a trip, rather than mention the town that it is in."""
    sentence = place.span.sentence
    return sentence.says(r"instead|only|just|days?|nights?|weekend|week") and not sentence.says(
        r"add|on day|day \d+"
    )


def _is_added(place: PlaceName) -> bool:
    sentence = place.span.sentence
    return sentence.until(place.span).says(_ADDING) and not sentence.says("instead")


def _follows(last: PlaceName, place: PlaceName) -> bool:
    if place.span.before(_AN_OUTING):
        return False
    if place.span.before(rf"(?:days?|nights?|week|weekend|{SMALL}) in|then(?: on)?(?: to)?"):
        return True
    gap = last.span.gap_to(place.span)
    if gap.end - gap.start > LOOK_BACK:
        return False
    lengths = {word.start for length in find_lengths(gap) for word in length.span.words()}
    others = [word for word in content_words(gap) if word.start not in lengths]
    is_listed = gap.matches(_JOINT) or (not others and gap.says(r"and|then|,|to|&|\+"))
    return bool(is_listed) and (place.is_well_known or gap.says("and|then"))


def _lengths(stays: list[PlaceName], reading: Reading) -> list[int | None]:
    """Each stay's own length, written before its name or else after it."""
    lengths = find_lengths(reading.message)
    before = [_length_before(place, lengths) for place in stays]
    after = [_length_after(place, lengths) for place in stays]
    found = max((before, after), key=lambda each: sum(length is not None for length in each))
    if len(stays) > 1 and sum(length is not None for length in found) == 1 and found[0]:
        return [None] * len(stays)  # `five days in Rome and Florence` is the whole trip.
    if len(stays) > 1 and found is after and not all(after):
        return [None] * len(stays)
    for length in filter(None, found):
        length.claim()
    return [check_days(length.count) if length else None for length in found]


def _length_before(place: PlaceName, lengths: list[Length]) -> Length | None:
    ending = (each for each in lengths if each.span.gap_to(place.span).matches(" (?:in |at )?"))
    bare = place.span.before(rf"(?P<count>{SMALL})(?: more)? in")
    return next(ending, None) or (Length(bare, count_in(bare["count"])) if bare else None)


def _length_after(place: PlaceName, lengths: list[Length]) -> Length | None:
    gaps = ((place.span.gap_to(each.span), each) for each in lengths)
    found = next((each for gap, each in gaps if gap.matches(r"[ :(]+(?:for )?")), None)
    bare = place.span.after(rf"for (?P<count>{SMALL})(?= ?(?:$|[,.]|and|then))")
    return found or (Length(bare, count_in(bare["count"])) if bare else None)


def _first(span: Span, pattern: str) -> Span | None:
    """The first match or the first claimed word, whichever comes sooner."""
    hits = (span.find(pattern), span.find("\0+"))
    return min(filter(None, hits), key=lambda hit: hit.start, default=None)

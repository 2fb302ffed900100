"""Who is coming: `my wife and I`, `2 adults and 2 kids aged 5 and 8`, `120 guests`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from planner_cli.domain.event import Event
from planner_cli.language.entities.day_names import NO_UNIT
from planner_cli.language.entities.entity import Entities, Entity, finds
from planner_cli.language.entities.numbers import COUNT, MINUS, NUMBER, count_in
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import lexicon, table

ADULT_AGE = 18
UNCOUNTED = 2
"""What `with the kids` or `with friends` is taken to mean."""
MOST_AGES_KEPT = 60
AGE_LEEWAY = 2

_ADJECTIVE = r"(?:best|old|close|other|elderly|young|small|little|older|younger|more|extra|work)"
_FIGURE = rf"(?P<minus>{MINUS})?(?:\d+ ?(?:-|to|or) ?(?=\d))?(?P<n>{NUMBER}|another|{COUNT})\+?"
_WHOSE = rf"(?:(?:of )?(?:my|our|his|her|their|the) )?(?:{_ADJECTIVE} )*"
_ALONE = (
    r"solo|alone|(?:by|for) myself|on my own|(?:just|only) (?:me|myself)(?! (?:and|\+|&))"
    r"|(?:single|lone|solo) (?:person|travell?er)"
)
_COUPLE = (
    r"(?:(?:an?|another|as a) (?:(?:young|retired|married|older) )?|(?:young|retired|married) )"
    r"couple(?! of| \w*(?:days|nights|hours|more))|honeymoon|both of us|a duo"
    r"|a pair(?: of travell?ers|(?! of))|(?<=, )couple(?=,|$)"
    r"|couples?'?s?(?= (?:trip|weekend|getaway|break|holiday))"
)
_SPEAKER = r"(?:me|myself|us)(?=,| ?[+&]| and| plus| with)|(?:(?<=and )|(?<=[+&] ))(?:i|me|myself)"
_AGE = r"\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
_OLD = r"(?:[- ]?(?:years?|yrs?)[- ]olds?| ?y/?o| ?yrs?| years)"
_AGES = (
    rf"(?P<lead>(?:ages?:?|aged) )?(?P<ages>(?:{_AGE}){_OLD}?"
    rf"(?:(?:,| and| &|, and|/) ?(?:an? )?(?:{_AGE})(?:{_OLD}|{NO_UNIT}))*)\)?"
)
_CHILD = (
    r"(?:kids?|child(?:ren)?|sons?|daughters?|boys?|girls?|toddlers?|teens?|twins|nephews?|nieces?"
    r"|\w+kids)"
)
_JOINT = r"[ ,:(]*(?:(?:and|&|\+|plus|with|including|who are|are|is|-) ?)?(?:(?:our|my|an?|the) )?"


@dataclass(frozen=True)
class People:
    """One mention of people, or several added up."""

    span: Span
    total: int | None = None
    """A count that takes in everyone: `6 people`, `a family of 4`."""
    adults: int = 0
    children: int = 0
    ages: tuple[int, ...] = ()
    implied_ages: tuple[int, ...] = ()
    """Those that `toddler` or `teen` suggests."""
    uncounted_children: bool = False
    has_speaker: bool = False
    companions: frozenset[str] = field(default_factory=frozenset)
    """The words for adults who are with the speaker, and so imply them."""
    note: str | None = None


@dataclass(frozen=True)
class HeadCount:
    """What a template can take from a mention of people."""

    size: int | None
    children: tuple[int | None, ...] | None


@finds("people")
def _people(found: Entities) -> Iterator[Entity]:
    """Just those who are named, as in `my mum and her friend are joining`."""
    for run in _runs(found):
        for part in [run, *([each] for each in run)] if len(run) > 1 else [run]:
            people = _added_up(part)
            children = _children(people)
            size = people.total or people.adults + len(children or ()) or int(people.has_speaker)
            if people.children > MOST_AGES_KEPT:
                size = people.total or people.adults + people.children
            yield Entity(people.span, HeadCount(size, children), note=people.note)


@finds("party")
def _parties(found: Entities) -> Iterator[Entity]:
    """Everyone who is going. In a first request, each mention stands for all of them together."""
    runs = [run for run in _runs(found) if not _is_visited(run[0].span)]
    is_first = found.situation.subject is None
    everyone = _added_up([each for run in runs for each in run]) if runs and is_first else None
    for run in runs:
        people = everyone or _added_up(run)
        is_a_roll_call = people.total is not None or people.has_speaker or run[0].span.find(NUMBER)
        is_everyone = is_a_roll_call and not people.span.find("more|extra|another")
        if is_first or (is_everyone and (people.total is not None or people.adults)):
            count, note = _whole_party(people)
            yield Entity(run[0].span.through(run[-1].span), count, note=note or people.note)


@finds("children")
def _children_alone(found: Entities) -> Iterator[Entity]:
    """Children whose ages are given: `the kids are 5 and 8`."""
    for run in _runs(found):
        people = _added_up(run)
        if people.ages and people.total is None and not people.adults:
            yield Entity(people.span, HeadCount(None, _children(people)))


@finds("guests")
def _guests(found: Entities) -> Iterator[Entity]:
    """An event's people, who count only where a number is given."""
    for run in _runs(found):
        counted = [
            each for each in run if each.span.find(rf"(?!an? |another){NUMBER}") and not each.ages
        ]
        if counted:
            people, first = _added_up(counted), counted[0]
            size = people.adults + people.children + sum(each.total or 0 for each in counted)
            if first.total is not None and not first.span.after(r"and|plus|\+"):
                size = first.total
            yield Entity(people.span, HeadCount(size, _children(people)))


@finds("everyone")
def _everyone(found: Entities) -> Iterator[Entity]:
    """Guests who could be all of them. `10 kids` is a part, except at a children's party."""
    subject = found.situation.subject
    is_for_children = isinstance(subject, Event) and subject.brief.type == "childrens_party"
    for guests in found["guests"]:
        is_a_part = guests.span.matches(rf"{NUMBER} {_CHILD}") and not is_for_children
        if not (is_a_part or guests.span.find("more|extra|of the")):
            yield guests


def _whole_party(people: People) -> tuple[HeadCount, str | None]:
    children, message = _children(people), people.span.message
    count = max(people.children, len(children or ()))
    if people.total is not None:
        is_adults_only = 0 < people.total <= count
        return HeadCount(people.total + count * is_adults_only, children), None
    is_implied = people.companions and message.find("with|my|our")
    if adults := people.adults + bool(people.has_speaker or is_implied):
        return HeadCount(adults + count, children), None
    if message.find("our|we|we're|family"):
        return HeadCount(2 + count, children), "Assumed two adults with the children."
    return HeadCount(1 + count if message.find("my|me") else None, children), None


def _children(people: People) -> tuple[int | None, ...] | None:
    """`A toddler aged 2` is one child, and `a baby and a 6 year old` are two."""
    unaged = min(people.children, MOST_AGES_KEPT) - len(people.implied_ages)
    unmatched: list[int | None] = [*people.implied_ages, *[None] * unaged]
    for age in people.ages:
        fitting = [each for each in unmatched if each is None or abs(each - age) <= AGE_LEEWAY]
        if fitting:
            unmatched.remove(fitting[0])
    children = (*people.ages, *unmatched)
    return children or ((None,) * UNCOUNTED if people.uncounted_children else None)


def _added_up(mentions: Sequence[People]) -> People:
    whole = mentions[0]
    for each in mentions[1:]:
        is_named_again = each.companions and each.companions <= whole.companions
        whole = People(
            span=whole.span.through(each.span),
            total=each.total if whole.total is None else whole.total,
            adults=whole.adults + (0 if is_named_again else each.adults),
            children=whole.children + each.children,
            ages=whole.ages + each.ages,
            implied_ages=whole.implied_ages + each.implied_ages,
            uncounted_children=whole.uncounted_children or each.uncounted_children,
            has_speaker=whole.has_speaker or each.has_speaker,
            companions=whole.companions | each.companions,
            note=whole.note or each.note,
        )
    if whole.uncounted_children and not (whole.children or whole.ages):
        return replace(whole, note=f"Took the children to be {UNCOUNTED}.")
    return whole


def _runs(found: Entities) -> list[list[People]]:
    """The mentions, grouped where only a comma or an `and` parts them."""
    runs: list[list[People]] = []
    for entity in found["mention_of_people"]:
        if runs and runs[-1][-1].span.gap_to(entity.span).matches(_JOINT):
            runs[-1].append(entity.value)
        else:
            runs.append([entity.value])
    return [run for run in runs if not all(each.span.matches(_SPEAKER) for each in run)]


@finds("mention_of_people")
def _mentions(found: Entities) -> Iterator[Entity]:
    message = found.outside_names
    every = (*_counted(message), *_companions(message), *_child_words(message), *_ages(message))
    reached = 0
    for people in sorted(every, key=lambda each: (each.span.start, -each.span.end)):
        if people.span.start >= reached:
            reached = people.span.end
            yield Entity(people.span, people)


def _counted(message: Span) -> Iterator[People]:
    nouns = {name: "|".join(words.split()) for name, words in table("people")["counted"].items()}
    group = rf"(?:an? )?(?:group|party|family|team|crowd|audience) of (?:about )?{_FIGURE}"
    for hit in message.find_all(rf"{group}(?: (?:{nouns['everyone']}|friends))?{NO_UNIT}"):
        yield People(hit, total=_figure(hit["minus"], hit["n"]))
    everyone = rf"{_FIGURE}(?: ?ish)?[- ]?{_WHOSE}(?:{nouns['everyone']}|of us)"
    for hit in message.find_all(everyone):
        if not hit.before(r"[$€£¥]|\d") and (hit["n"] != "a" or not hit.before(r"\d\w*|euros?")):
            yield People(hit, total=_figure(hit["minus"], hit["n"]))
    for hit in message.find_all(rf"{_FIGURE} {_WHOSE}(?:{nouns['adults']}|(?P<pairs>couples))"):
        yield People(hit, adults=_figure(hit["minus"], hit["n"]) * (2 if hit["pairs"] else 1))
    for hit in message.find_all(_ALONE):
        yield People(hit, total=1)
    for hit in message.find_all(_COUPLE):
        yield People(hit, adults=2) if hit.find("another") else People(hit, total=2)
    for hit in message.find_all(_SPEAKER):
        yield People(hit, adults=int(hit.lower == "us"), has_speaker=True)


def _companions(message: Span) -> Iterator[People]:
    listing = lexicon("people", "companions", plurals=True)
    for words, size in listing.find_all(message):
        count = words.before(rf"(?:(?:my|our) )?{_FIGURE}(?: of (?:my|our))?(?: {_ADJECTIVE})*")
        owner = words.before(rf"(?:my|our|her|his|the|some)(?: {_ADJECTIVE}| \d\d{_OLD})*")
        is_along = count or owner or words.before(r"with|and|[+&]") or words.after("and (?:i|me)")
        if not is_along or words.lower.endswith("'s"):
            continue
        is_plural = listing.is_plural(words)
        adults = UNCOUNTED if is_plural or size == "two" else 1
        note = f'Read "{words.text}" as {UNCOUNTED} of them.' if is_plural and not count else None
        span = (count or owner or words).through(words)
        adults = count_in(count["n"]) if count else adults
        yield People(span, adults=adults, companions=frozenset([words.key]), note=note)


def _child_words(message: Span) -> Iterator[People]:
    listing = lexicon("people", "children", plurals=True)
    for words, age in listing.find_all(message):
        count = words.before(rf"(?:(?:my|our) )?{_FIGURE}(?: {_ADJECTIVE})*")
        owner = words.before(r"(?:my|our|the)(?: young| small| little)*")
        is_along = count or owner or words.before(r"(?:with|and|\+|bringing|taking)(?: young)?")
        is_described = words.after(r"[ (,:]*(?:aged?s? |are )?\d\d?") or words.before(_OLD)
        if not (is_along or is_described) or words.after(r"friendly|stuff|activit\w+|trip|under"):
            continue
        if words.lower.endswith("'s"):
            continue
        span = (count or owner or words).through(words)
        if not count and (listing.is_plural(words) or words.key.endswith("children")):
            yield People(span, uncounted_children=True)
            continue
        children = count_in(count["n"]) if count else 1
        implied = () if age == "any" else (int(age),) * min(children, MOST_AGES_KEPT)
        yield People(span, children=children, implied_ages=implied)


def _ages(message: Span) -> Iterator[People]:
    for hit in message.find_all(_AGES):
        has_unit = re.search(_OLD, hit.lower)
        follows_a_child = hit.before(rf"{_CHILD}(?: ?\(|,| -|:)?(?: (?:who )?(?:are|is|have))?")
        is_other = not (has_unit or hit.after(NO_UNIT + r"(?! ?(?:adults|[a-z]{3} \d))"))
        ages = [count_in(age) for age in re.findall(rf"\b(?:{_AGE})(?=\b|y)", hit["ages"])]
        is_an_age = hit["lead"] or follows_a_child or (has_unit and not hit.find("years$"))
        if is_an_age and not is_other and not hit.before("under|over") and max(ages) < ADULT_AGE:
            are_twins = hit.after("twins") or hit.before(r"twins,?(?: \()?")
            span = hit.with_before("my|our|an?")
            yield People(span, ages=tuple(ages) * (2 if are_twins and len(ages) == 1 else 1))


def _figure(minus: str, number: str) -> int:
    return (count_in(number) or int(number == "a single")) * (-1 if minus else 1)


def _is_visited(words: Span) -> bool:
    """`To visit my sister` and `my friend recommended` bring nobody along."""
    tells = words.after(r"recommend\w*|said|says|told|lives?|who lives|is getting married")
    return bool(
        tells or words.before(r"visit\w*|meet\w*|see\w*|(?:stay\w*|dinner|lunch|drinks) with")
    )

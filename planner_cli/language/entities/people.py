"""Who is coming: `my wife and I`, `2 adults and 2 kids aged 5 and 8`, `120 guests`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from planner_cli.domain.events.event import Event
from planner_cli.domain.trips.plan import Trip
from planner_cli.language.entities.entity import Entities, Entity, finds
from planner_cli.language.entities.numbers import MORE_OR_FEWER, NUMBER
from planner_cli.language.entities.people_mentions import (
    BRINGING,
    CHILD,
    MOST_AGES_KEPT,
    UNCOUNTED,
    People,
)
from planner_cli.language.entities.text import Span

AGE_LEEWAY = 2

_A_FIGURE = rf"(?!an? (?!dozen|hundred)|another)(?:{NUMBER}|\d\w+)"
_JOINT = (
    r"(?: from (?:the |my |our )?\w+(?: \w+)?(?= and ))?[ ,:"
    r"(]*(?:(?:and|an(?= \d)|&|\+|plus|with|w|incl\w*\.?|who (?:are|is)|are|r|is|of|-) ?)?"
    r"(?:(?:our|my|her|his|an?|the|some|about|around|maybe|roughly|probably|like) )?"
)
_INCLUDING = r"[,(]? ?(?:incl\w*|of (?:whom|which))|[:(-] ?(?:me|myself)"
_ADDING = r",? ?(?:and|plus|\+)"
_IN_ALL = r"(?:total|altogether)(?: of)?"
_SOME_OF_US = r"(?:is|are) (?!\w+ing|off|in\b|from|on\b)\w+|has|eats?|uses|(?:ca|do|does)n'?t"
_NOT_ALONG = (
    r"visit\w*|meet\w*|see\w*|(?:stay\w*|dinner|lunch|drinks|up) with|without|no|from|by|since"
    r"|are with|(?:grand\w+|nan\w*|parents) (?:has|have)|leaving|minus|near"
)
_MINDING = r"(?:(?<!we )are|is|'s|will be) (?:having|minding|watching|keeping|looking after)"
_STAYS_BEHIND = (
    r"on behalf of|(?:i won'?t(?: be)?|i'?m not|i am not) "
    r"(?:go|come?|join|travell?)(?:ing)?(?! to\b)|i (?:don'?t|do not) go(?=[,.!]|$)"
)
_WE = r"our|we|we're|family"
_THEIRS = r"(?:graduation|wedding|birthday|bday|funeral|place|house|flat|apartment)"
"""After a plural, these show an apostrophe left out: `my cousins graduation`."""
_IS_ELSEWHERE = (
    r"(?:has|have) the (?:kids?|children|baby)"
    r"|(?:\w+ (?=has|is|who))?(?:(?:who|has|have|just) )*(?:set it up|landed"
    r"|is (?:in hospital|at work|working|away)|works"
    r"|recommend\w*|sa(?:id|ys)|told|tells|lives|live "
    r"(?:in|there|near)|moved|stud"
    r"(?:ies|ying)"
    r"|gave|bought|died|passed|left|went|suggested|raves?|(?:is|are) "
    r"(?:getting married|paying|at home"
    r"|staying (?:home|at home|behind|with)|not coming|minding|watching|having|looking after|grown)"
    r"|(?:can'?t|cannot|won'?t) (?:come|make it)|staying (?:home|at home|behind))"
)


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
            if people.uncounted_children and not people.adults and _has_children(found):
                yield Entity(people.span, HeadCount(0, None))  # `The kids` are those of the plan.
            else:
                yield Entity(people.span, HeadCount(size, children), note=people.note)


def _has_children(found: Entities) -> bool:
    subject = found.situation.subject
    return isinstance(subject, Trip) and bool(subject.brief.children)


@finds("party")
def _parties(found: Entities) -> Iterator[Entity]:
    """Everyone who is going. In a first request, each mention stands for all of them together."""
    runs = [along for run in _runs(found) if (along := _those_along(run))]
    is_first = found.situation.subject is None
    everyone = _added_up(_each_once(runs)) if runs and is_first else None
    for run in runs:
        people = everyone or _added_up(run)
        is_a_roll_call = people.total is not None or people.has_speaker or run[0].span.find(NUMBER)
        is_everyone = is_a_roll_call and not people.span.find(f"{MORE_OR_FEWER}|another")
        has_adults = people.total is not None or people.adults or people.has_speaker
        if is_first or (is_everyone and has_adults):
            count, note = _whole_party(people)
            yield Entity(run[0].span.through(run[-1].span), count, note=note or people.note)


@finds("children")
def _children_alone(found: Entities) -> Iterator[Entity]:
    """Children whose ages are given: `the kids are 5 and 8`."""
    for run in _runs(found):
        people = _added_up(run)
        are_guests = found.situation.kind == "event" and people.children > 1
        if people.ages and people.total is None and not (people.adults or are_guests):
            yield Entity(people.span, HeadCount(None, _children(people)))


@finds("guests")
def _guests(found: Entities) -> Iterator[Entity]:
    """An event's people, who count only where a number is given."""
    for run in _runs(found):
        counted = [
            each for each in run if each.span.find(_A_FIGURE) and (each.children or not each.ages)
        ]
        if counted:
            people, first = _added_up(counted), counted[0]
            size = people.adults + people.children + sum(each.total or 0 for each in counted)
            totals = [each.total for each in counted if each.total is not None]
            if first.total is not None and not any(e.span.after(_ADDING) for e in counted[:-1]):
                size = max(totals)
            elif first.span.after(r"[,(]? ?incl\w*"):
                size = first.adults + first.children
            span = people.span.through(run[-1].span) if run[-1].ages else people.span
            yield Entity(span, HeadCount(size, _children(people)))


@finds("likely_guests")
def _likely_guests(found: Entities) -> Iterator[Entity]:
    """A bare number that could count an event's guests."""
    taken = found.spans("money", "bare_budget", "occasion")
    return (each for each in found["crowd"] if not any(map(each.span.overlaps, taken)))


@finds("everyone")
def _everyone(found: Entities) -> Iterator[Entity]:
    """Guests who could be all of them. `10 kids` is a part, except at a children's party."""
    subject = found.situation.subject
    is_for_children = isinstance(subject, Event) and subject.brief.type == "childrens_party"
    for guests in found["guests"]:
        is_a_part = guests.span.matches(rf"{NUMBER} {CHILD}") and not is_for_children
        if not (is_a_part or guests.span.find(f"{MORE_OR_FEWER}|of the")):
            yield guests


def _whole_party(people: People) -> tuple[HeadCount, str | None]:
    children, message = _children(people), people.span.message
    count = max(people.children, len(children or ()))
    if people.total is not None:
        is_adults_only = 0 < people.total <= count
        return HeadCount(people.total + count * is_adults_only, children), None
    is_for_others = (
        people.span.before("for")
        and message.find("they|they're|their|them|she|he")
        and not message.find(r"accompany\w*|we|us|our|wife|husband|partner|\w+friend")
    )
    is_with_them = (
        people.span.before(BRINGING)
        or people.span.find(r"my|our|the|with|wife|hu\w+|partner")
        or message.find(rf"(?:{BRINGING}) them|(?:joining|with) me|i(?: will|'ll) accompany")
    )
    is_an_agent = people.span.find("clients?|boss|chair\\w*|ceo") and not people.span.before(
        BRINGING
    )
    is_an_agent = is_an_agent and not message.find(rf"(?:{BRINGING}) them")
    is_an_agent = is_an_agent or message.find(_STAYS_BEHIND)
    is_company = people.companions or (people.span.before("with") and people.adults and not count)
    is_implied = is_company and is_with_them and not (is_for_others or is_an_agent)
    if people.span.before("with") and people.span.matches("another couple"):
        return HeadCount(4 + count, children), None
    if people.span.find(rf"{NUMBER} adults") or people.span.before("we are|we're"):
        is_implied = False  # They have counted themselves.
    if adults := people.adults + bool(people.has_speaker or is_implied):
        return HeadCount(adults + count, children), None
    is_alone = people.span.find("my") or (people.span.before("with") and not message.find(_WE))
    is_alone = is_alone or message.find(
        r"i(?:'m| am) (?:going|travel\w+)|^taking|staying (?:at )?home"
    )
    if message.find("a family|family (?:with|of)") or (message.find(_WE) and not is_alone):
        return HeadCount(2 + count, children), "Assumed two adults with the children."
    return HeadCount(1 + count if is_alone or message.find("my|me|i|i'm") else None, children), None


def _children(people: People) -> tuple[int | None, ...] | None:
    """`A toddler aged 2` is one child, and `a baby and a 6 year old` are two."""
    if (
        len(people.ages) == 1
        and people.children > UNCOUNTED
        and people.span.find("aged?|of \\d+ years")
    ):
        return people.ages * min(people.children, MOST_AGES_KEPT)  # `24 pupils aged 15`.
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
    is_all = whole.span.before(_IN_ALL) and not whole.span.after(r"and \d+")
    if whole.adults > 1 and (whole.span.after(_INCLUDING) or is_all):
        whole = replace(whole, total=whole.adults, adults=0)
    elif whole.total and whole.span.find("class|group") and whole.span.after(r"plus|and (?=\d)"):
        whole = replace(whole, total=None, adults=whole.total)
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
        is_a_subject = entity.span.before(", and") and entity.span.after("is|has")
        if runs and runs[-1][-1].span.gap_to(entity.span).matches(_JOINT) and not is_a_subject:
            runs[-1].append(entity.value)
        else:
            runs.append([entity.value])
    return [run for run in runs if not all(each.span.matches("i|me|myself|us") for each in run)]


def _those_along(run: Sequence[People]) -> list[People]:
    """`To visit my sister` and `my friend recommended` bring nobody along."""
    if run[0].span.before(_MINDING):  # `Mom is watching the kids and hubby and I are off`.
        return list(run[1:]) if any(each.has_speaker for each in run) else []
    if run[0].span.before(_NOT_ALONG) and not any(each.has_speaker or each.total for each in run):
        return []
    last = run[-1].span
    is_an_owner = last.lower.endswith("s") and (last.after(_THEIRS) or last.before("at"))
    if (last.after(_IS_ELSEWHERE) or is_an_owner) and not run[-1].has_speaker:
        return [each for each in run if not each.span.clause.holds(run[-1].span)]
    return [each for each in run if not _is_a_part(each.span)]


def _is_a_part(words: Span) -> bool:
    """`Two of us are vegan` counts no party."""
    is_described = words.find("of us") and words.after(_SOME_OF_US) and words.message.find(BRINGING)
    is_said_again = words.before(r"(?:i|me) \(") and words.after(r"\)")  # `She and I (two women)`.
    return bool(is_described or is_said_again or words.matches("one of .*|(?<=not )one .*"))


def _each_once(runs: Sequence[Sequence[People]]) -> list[People]:
    """In `2 kids, and my son loves trains` the son is one of the two."""
    kept = list(runs[0])
    for run in runs[1:]:
        is_new = run[0].span.before(BRINGING) or any(each.has_speaker for each in run)
        is_new = is_new or bool(run[-1].span.after(r"(?:\w+ )?(?:com|join)\w+|too|as well"))
        for each in run:
            is_adult = bool(each.adults)
            has_peers = any(old.adults if is_adult else old.children or old.ages for old in kept)
            if is_new or not has_peers or each.total:
                kept.append(each)
            elif each.adults > sum(old.adults for old in kept) and not each.span.find("my|our"):
                kept = [*(old for old in kept if not old.adults), each]  # All of them, counted.
                kept = [replace(old, has_speaker=False, companions=frozenset()) for old in kept]
            elif each.children > sum(old.children for old in kept) and not each.span.find("my|our"):
                kept = [*(replace(old, children=0, implied_ages=()) for old in kept), each]
            else:
                kept.append(People(each.span, ages=each.ages))
    return kept

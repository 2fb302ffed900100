"""The one event that a first request is about: its cause, such as a birthday, and its form."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from planner_cli.data.events.types import event_types
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.event.first.causes import Cause, find_causes
from planner_cli.language.entities.event.first.nouns import (
    DETERMINER,
    describes_another,
    listed,
    refusal_of,
)
from planner_cli.language.entities.event.occasions import Occasion, in_a_row, with_qualifiers
from planner_cli.language.entities.names import is_an_aside
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import Lexicon, phrases, table

_HOSTING = (
    r"(?:plan|organi[sz]|host|throw|hold|arrang|run|giv|do|hav|mak|keep|sort|book|chuck|put|sett?|want"
    r"|need|lik|lov|think|promis|help|charge|rop|chair|coordinat|look|stuck|landed|volunteer)\w*"
    r"(?: (?:on|up|out|together|of|about|with|into|for|me|us|him|her|them|(?:my|our) \w+))?"
    r"|(?:committee|organi[sz]er|responsible|ideas?) (?:for|of)|it(?:'s| is| will be)"
)
_DESCRIBING = r"(?: (?!with|and|then|for|in|at|to|after)[\w'-]+){0,3}"
_A_PART = (
    r"(?:with|w|and|then|plus|by|after|before|during|including|incl|or|&|\+|no)"
    rf"(?: {DETERMINER})?(?: (?!want|need|like|plan|organi|host|throw|hav|i\b|we\b)[\w']+)?"
)
_NO_OCCASION = (
    r"me|us|of course|cent(?:re|er)|hall|room|square|cake|bags?|floor|venue|games|food|hours|list"
    r"|girl|boy|presents?|gifts?|speech\w*|photos?|remarks|band|dj|space|breaks?|included|provided|needed"
)
_ANY_CAUSE = (
    r"party|celebration|bash|do|function|event|thing|gathering|get together|reception|drinks"
    r"|cocktails"
    r"|lunch|luncheon|dinner|supper|meal|brunch|breakfast|tea|banquet|picnic|barbecue|bbq|barbie|braai"
    r"|churrasco|asado|cookout|potluck|disco|night|evening|night out|open house|sleepover|ball|gala"
)
_VAGUE = r"party|celebration|bash|do|function|event|thing|ceremony|weekend|night|evening|day"
_NO_NAME = (
    r"(?:all|whole|full|half|one|two|single|same|next|each|every|per|late|early|soft|welcome|hot|cold"
    r"|main|rainy|wedding|good|open)[ -]\w+"
)
_THEME = (
    r"(?P<before>(?:[\w']+ )?[\w']+) themed?|theme(?: is|:| of| will be) "
    r"(?P<after>[\w']+(?: [\w']+){0,2})"
)


@dataclass(frozen=True)
class _Form:
    """Words that could name the event."""

    span: Span
    head: Span
    sort: str
    is_alone: bool
    """True for a word such as `drinks` with nothing before it."""


@dataclass(frozen=True)
class MainOccasion(Occasion):
    """The event, and every stretch of the message that names it."""

    spans: tuple[Span, ...]
    age: int | None


@finds("main_occasion")
def _main_occasions(found: Entities) -> Iterator[Entity]:
    """`Dad is retiring and we want a lunch` is a retirement lunch."""
    causes = list(find_causes(found))
    cause = causes[0] if causes else None
    forms = [form for form in _forms(found) if not any(c.span.holds(form.head) for c in causes)]
    form = _best_form(forms, cause)
    if form and cause and not _goes_with(form, cause):
        if _outranks(form, cause):
            cause = None
        else:
            form = None
    if form and cause:
        sort, name = _sort_of(form, cause), _name_of(form, cause)
    elif form:
        sort, name = form.sort, _typed(form.span)
    elif cause:
        sort, name = cause.sort, cause.name
    else:
        return
    spans = [each.span for each in (form, cause) if each]
    spans += (each.span for each in causes[1:] if cause and each.key == cause.key)
    if found.message.find(r"(?<!no )surprise(?! me| us)") and "surprise" not in name.lower():
        name = f"surprise {name}"
    occasion = MainOccasion(
        sort, _with_theme(name, found), tuple(spans), cause.age if cause else None
    )
    yield Entity(spans[0], occasion, Certainty.PLANNED)


@finds("occasion_words")
def _occasion_words(found: Entities) -> Iterator[Entity]:
    for occasion in found["main_occasion"]:
        yield from (Entity(span, None, Certainty.PLANNED) for span in occasion.value.spans)


@finds("party_theme")
def _themes(found: Entities) -> Iterator[Entity]:
    """`Dinosaur theme`, `the theme is 1920s`."""
    small = (
        rf"{DETERMINER}|with|and|wants?|is|has|it's|be|no|for|in|on|so|but|loves?|party|birthday"
    )
    for hit in found.message.find_all(_THEME):
        words = hit.part("before" if hit["before"] else "after").words()
        if hit["after"]:
            words = words[words[0].key in ("a", "the") :]
            words = words[: next((n for n, w in enumerate(words) if w.matches(small)), len(words))]
        elif words[0].matches(small) or (
            words[1:] and any(e.span.overlaps(words[0]) for e in found["town"])
        ):
            words = words[1:]
        if words and not words[-1].matches(small):
            name = words[0].through(words[-1])
            yield Entity(hit if hit["after"] else name.through(hit), name.text)


def _with_theme(name: str, found: Entities) -> str:
    themes = [each.value for each in found["party_theme"] if each.value.lower() not in name.lower()]
    return f"{themes[0]}-themed {name}" if themes else name


def _forms(found: Entities) -> Iterator[_Form]:
    """In `birthday dinner` the last noun says what it is, unless that is as vague as `party`."""
    figures = found.spans("date", "money", "length")
    for group in in_a_row(_names().find_all(found.outside_names)):
        (first, first_sort), (last, sort) = group[0], group[-1]
        span = with_qualifiers(first.through(last), found).with_before("end of(?: the)?")
        if _names_no_event(span, last):
            continue
        if last.matches(_VAGUE) and first_sort != "conference":
            sort = first_sort
        if len(group) > 1 or not listed("forms").meaning_of(last):
            yield _Form(span, last, sort, is_alone=False)
        elif _is_hosted(span) and not (span.matches(_NO_NAME) or any(map(last.overlaps, figures))):
            sort = _hinted(span.until(last)) or sort
            yield _Form(span, last, sort, is_alone=span.start == last.start)


def _names_no_event(words: Span, head: Span) -> bool:
    """`A party of 12`, `party bags`, the verb `do`, and what is denied or only remembered."""
    if head.matches("party|class") and head.after(r"of '?\d+(?! years)"):
        return True
    if words.matches("do") and not words.before(DETERMINER):
        return True
    is_denied = words.before(rf"(?:no|not|than|never had)(?: {DETERMINER})?")
    is_another_thing = head.after(_NO_OCCASION) or describes_another(head)
    return bool(is_denied or is_another_thing or is_an_aside(words))


def _hinted(words: Span) -> str | None:
    keys = set(words.key.split())
    return next((kind.key for kind in event_types().values() if keys & set(kind.hints)), None)


def _is_hosted(span: Span) -> bool:
    """Whether the words open the message, or follow a verb such as `organise`."""
    is_opening = not span.message.until(span.clause).find(r"(?!hi|hey|hello|help|there)\w+")
    if is_opening and not span.clause.until(span).find("in|on|at|for|with|is|are|we|i"):
        return True
    return bool(span.before(rf"(?:{_HOSTING})(?: {DETERMINER}{_DESCRIBING})?"))


def _is_a_part(form: _Form) -> bool:
    """`Then dinner at 7` is an item of the programme."""
    if (
        form.span.before(rf"(?:{_HOSTING}) {DETERMINER}{_DESCRIBING}")
        or not form.span.message.until(form.span).key
    ):
        return False
    if form.span.before("sit down|seated|plated|buffet"):
        return True
    return bool(form.span.before(_A_PART) or form.span.after(r"(?:is |starts )?(?:at|by) \d"))


def _best_form(forms: list[_Form], cause: Cause | None) -> _Form | None:
    if cause is None:
        named = [
            form for form in forms if not form.is_alone or form.head.matches("drinks|tea|breakfast")
        ]
        return min(named, key=_doubt, default=None)
    for form in forms:
        if form.span.overlaps(cause.span) or cause.span.gap_to(form.span).lower == " ":
            return form
    for form in forms:
        is_placed = form.span.after(r"in|for|on|at (?:our|my|home)") and form.span.before(
            rf"(?:[,.!:-]|so)(?: {DETERMINER})?(?: \w+)?"
        )
        is_counted = form.span.before(DETERMINER + _DESCRIBING) or form.head.matches("party")
        is_named = (
            _is_hosted(form.span) and (is_counted or form.span.start < cause.span.start)
        ) or is_placed
        is_vague = form.is_alone and not form.head.matches("drinks|tea|breakfast|do")
        if (is_named or form.head.matches("party")) and not (
            _is_a_part(form) or is_vague or refusal_of(form.span)
        ):
            return form
    return None


def _doubt(form: _Form) -> tuple[bool, ...]:
    is_another = form.span.before(rf"(?:for|of|from|after|before) {DETERMINER}") and not _is_hosted(
        form.span
    )
    return (
        _is_a_part(form),
        bool(is_another),
        form.is_alone,
        not (_is_hosted(form.span) or form.span.before("an?")),
    )


def _goes_with(form: _Form, cause: Cause) -> bool:
    """Whether the two name one event, as `retirement` and `lunch` do."""
    if form.span.overlaps(cause.span) or cause.span.gap_to(form.span).lower == " ":
        return True
    if cause.key == "wedding":
        return bool(form.span.matches("reception") or form.sort == "wedding")
    return bool(form.head.find(rf"(?:{_ANY_CAUSE})$")) or cause.key == "fundraising"


def _outranks(form: _Form, cause: Cause) -> bool:
    """A hen party outranks the wedding that it is for, and a wedding its own dinner."""
    if cause.key == "reunion":
        return False
    if form.span.start < cause.span.start or not cause.is_named:
        return not (cause.key == "wedding" and form.span.matches(_VAGUE))
    if cause.key == "wedding":
        is_its_part = form.head.matches(f"{_ANY_CAUSE}|ceremony") and not form.span.find(
            "rehearsal|welcome|after|brunch"
        )
        is_ours = cause.span.before("our|my") and _is_hosted(cause.span)
        return not (is_its_part or (is_ours and not _is_hosted(form.span)))
    return form.sort in ("party", "gathering", "memorial")


def _sort_of(form: _Form, cause: Cause) -> str:
    is_wedding_day = cause.key == "wedding" and not form.head.find(
        "brunch|shower|rehearsal|fair|expo"
    )
    if is_wedding_day or cause.key == "memorial":
        return cause.sort
    if cause.key == "fundraising":
        return form.sort
    if (
        form.head.matches(_VAGUE)
        or cause.key == "baby shower"
        or (cause.sort, form.sort) == ("gathering", "party")
    ):
        return cause.sort
    return form.sort


def _name_of(form: _Form, cause: Cause) -> str:
    if form.span.holds(cause.span) and not cause.age:
        return _typed(form.span)
    if form.span.overlaps(cause.span):
        return f"{cause.name} {form.span.beyond(cause.span).lower.strip()}"
    if form.span.key.split()[0] in cause.name.lower().split():
        return _typed(form.span)
    words = form.span.text if form.span.find("christmas|diwali|eid") else form.span.lower
    return f"{cause.name} {words}"


def _typed(span: Span) -> str:
    if span.find(r"renew\w*"):
        return "vow renewal"
    return span.text if span.message.case_matters else span.lower


@cache
def _names() -> Lexicon:
    words = table("event_requests")
    sorts = {name: sort for sort, text in words["forms"].items() for name in phrases(text)}
    sorts |= {
        name: kind.key for kind in event_types().values() for name in (*kind.words, *kind.near)
    }
    sorts |= {name: sort for sort, text in words["occasions"].items() for name in phrases(text)}
    return Lexicon(
        {sort: ", ".join(name for name in sorts if sorts[name] == sort) for sort in event_types()}
    )

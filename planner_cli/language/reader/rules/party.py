"""Who is going: `my wife and I`, `2 adults and 2 kids aged 5 and 8`, `me and 3 friends`."""

import re
from collections.abc import Iterator

from planner_cli.language.reader.day_names import MONTH, NO_UNIT
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.numbers import COUNT, MINUS, SMALL, count_in
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.vocabulary import lexicon

ADULT_AGE = 18
UNCOUNTED = 2
"""What `with the kids` or `with friends` is taken to mean."""
MOST_CHILDREN = 60
AGE_LEEWAY = 2
_HEADS = (
    r"(?:people|persons?|pax|travell?ers?|guests?|individuals?|passengers?|tourists?|students"
    r"|guys|ladies|lads|women|men|of us)"
)
_TOTALS = (
    rf"(?:group|party|family|team) of (?P<n>{SMALL})(?: {_HEADS}| friends)?{NO_UNIT}",
    rf"(?P<minus>{MINUS})?(?P<n>{SMALL}|a single)[- ]?{_HEADS}",
    rf"(?:people|travell?ers|pax|party size|group size): ?(?P<n>{SMALL})",
    r"(?:we are|we'?re|we'?ll be"
    rf"|we will be)(?: now)? (?P<n>{SMALL}){NO_UNIT}(?! ?(?:friend|and \d))",
    rf"for (?P<n>\d\d?|(?!\d){SMALL}){NO_UNIT}(?![:./]\d|[- ]?(?:{MONTH}|d|n|to \d"
    r"|or \w+ days|more|full"
    r"|whole|months?|min\w*|hundred|thousand|grand|k|cities|friends?|couples|teen\w*"
    r"|in \w+ then)\b|-\d)",
)
_ALONE = (
    r"solo|alone|(?:by|for) myself|on my own|(?:just|only) (?:me|myself)(?! and)|for one(?! \w)"
    r"|(?:single|lone) (?:person|travell?er)|one adult"
)
_COUPLE = r"(?:a|as a|young|retired|married) couple(?! of| \w*(?:days|nights|hours))|honeymoon"
_COUPLE += r"|couples?'?s?(?= (?:trip|weekend|getaway|break|holiday))|both of us"
_COUPLE += rf"|a duo|a pair(?: of {_HEADS}|(?! of))"
_AGE = r"\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
_OLD = r"(?:[- ]?(?:years?|yrs?)[- ]olds?| ?y/?o| ?yrs?| years)"
_AGES = (
    rf"(?P<ages>(?:{_AGE}){_OLD}?(?:(?:,| and| &|, and|/) ?(?:an? )?(?:{_AGE}){NO_UNIT}{_OLD}?)*)"
)
_JOINING = r"(?:is|are|will be) (?:joining|coming)(?: us| too| along)*|joins?(?: us)?"


def read_party(reading: Reading) -> None:
    message = reading.message
    if reading.plan and _read_change(reading):
        return
    children = _children(reading)
    adults = message.take(rf"(?P<n>{SMALL}|an) (?:adults?|grown ?ups?|seniors?)")
    total = _stated_total(message)
    companions = _companions(reading)
    if total is not None and 0 < total <= len(children) and message.says("with|and|plus"):
        total += len(children)
    if total is None:
        grown = (
            count_in(adults["n"]) if adults else companions or _implied_adults(reading, children)
        )
        total = None if grown is None else grown + len(children)
    if total is not None:
        reading.set(people=total)
    if children:
        reading.set(children=tuple(children))
    elif reading.plan and message.take(r"(?:no|without(?: the)?) (?:kids|children)"):
        people = total or reading.brief.party_size - len(reading.brief.children)
        reading.set(children=(), people=people)


def _read_change(reading: Reading) -> bool:
    """`two more people`, `my mum is joining`, `one less person`."""
    message = reading.message
    heads = rf"(?:{_HEADS}|adults?|friends?)"
    more = rf"(?:add (?P<n>{COUNT}|another)|(?P<m>{SMALL}) (?:more|extra)) (?:more )?{heads}"
    if hit := message.take(more):
        message.take(_JOINING)
        reading.set(extra_people=count_in(hit["n"] or hit["m"]) or 1)
    elif hit := message.take(rf"(?P<n>{SMALL}) (?:less|fewer) {heads}"):
        reading.set(extra_people=-count_in(hit["n"]))
    elif (cue := message.find(_JOINING)) and (joining := sum(_counted(cue.statement, reading))):
        cue.claim()
        reading.set(extra_people=joining)
    return "extra_people" in reading.edit


def _stated_total(message: Span) -> int | None:
    hits = [hit for pattern in _TOTALS for hit in message.take_all(pattern)]
    hits = [hit for hit in hits if not (hit.lower.startswith("for") and _is_a_stay(hit))]
    if not hits:
        return None
    return (count_in(hits[0]["n"]) or "single" in hits[0]["n"]) * (-1 if hits[0]["minus"] else 1)


def _is_a_stay(hit: Span) -> bool:
    """In `Rome for three days and Florence for two`, the two are days."""
    is_length = hit.sentence.until(hit).says(rf"for {SMALL} (?:days?|nights?),? (?:and|then) \w+")
    if is_length:
        hit.release()
    return is_length


def _companions(reading: Reading) -> int | None:
    """The speaker and the adults named."""
    message = reading.message
    is_with = message.says(r"me|i|myself|with|my|our")
    is_a_roll_call = message.says(r"and (?:i|me)|me and|just|only|with")
    if others := sum(_counted(message, reading)):
        # `my wife is vegan` says nothing against a party that is already known.
        return others + is_with if is_a_roll_call or not reading.brief.people else None
    if hit := message.take(rf"(?P<n>{SMALL}) couples"):
        return 2 * count_in(hit["n"])
    return 2 if message.take(_COUPLE) else 1 if message.take(_ALONE) else None


def _counted(span: Span, reading: Reading) -> Iterator[int]:
    table = lexicon("people", "companions", plurals=True)
    seen = set()
    for words, size in table.find_all(span):
        count = words.before(rf"(?P<n>{COUNT})(?: of (?:my|our))?(?: (?:best|old|close|other))?")
        cue = words.before(rf"(?:my|our|with|and|the)(?: (?:best|old|elderly|some|\d\d{_OLD}))?")
        is_visited = words.before(r"(?:visit\w*|meet\w*|see\w*) (?:my |our |an? |some )?")
        is_along = cue or count or words.after("and (?:i|me)")
        if is_visited or not is_along or words.after(r"recommend\w*|said|told|lives?|who lives"):
            continue
        (count or cue or words).through(words).claim()
        if words.key in seen:
            continue
        seen.add(words.key)
        if count is None and table.is_plural(words) and size == "one":
            reading.note(words, f"{UNCOUNTED} of them")
        many = size == "two" or table.is_plural(words)
        yield count_in(count["n"]) if count else UNCOUNTED if many else 1


def _implied_adults(reading: Reading, children: list[int | None]) -> int | None:
    if not children or reading.brief.people:
        return None
    if reading.message.says(r"our|we|we're|family"):
        reading.notes.append("Assumed two adults with the children.")
        return 2
    return 1 if reading.message.says(r"my|me") else None


def _children(reading: Reading) -> list[int | None]:
    message = reading.message
    ages = _ages_given(message)
    table = lexicon("people", "children", plurals=True)
    listed: list[int | None] = []
    uncounted = None
    for words, age in table.find_all(message):
        count = words.before(rf"(?P<n>{COUNT})(?: (?:young|small|little|older))?")
        owned = words.before(
            r"(?:with|my|our|bringing|taking|and|\+)(?: the| young| small| little)*"
        )
        is_described = ages and (words.before("\0+") or words.after("[ (,:]*\0+"))
        if not (count or owned or is_described) or words.after(
            r"friendly|stuff|activit\w+|trip|under \w+"
        ):
            continue
        is_plural = table.is_plural(words) or words.key.endswith("children")
        (count or words).through(words).claim()
        if is_plural and not count:
            uncounted = words, None if age == "any" else int(age)
        elif count or words.key not in {"kid", "child"} or not listed:
            number = min(count_in(count["n"]), MOST_CHILDREN) if count else 1
            listed += [None if age == "any" else int(age)] * number
    if uncounted and not (listed or ages or reading.brief.children):
        reading.note(uncounted[0], f"{UNCOUNTED} of them")
        listed = [uncounted[1]] * UNCOUNTED
    return _with_ages(listed, ages)


def _with_ages(listed: list[int | None], ages: list[int]) -> list[int | None]:
    """`a toddler aged 2` is one child, and `a baby and a 6 year old` are two."""
    unmatched = list(listed)
    for age in ages:
        fitting = [each for each in unmatched if each is None or abs(each - age) <= AGE_LEEWAY]
        if fitting:
            unmatched.remove(fitting[0])
    return [*ages, *unmatched]


def _ages_given(message: Span) -> list[int]:
    child = r"(?:kids?|child(?:ren)?|sons?|daughters?|boys?|girls?|toddlers?|teens?|twins)"
    ages: list[int] = []
    for hit in message.find_all(rf"(?:(?P<lead>ages?:?|aged) )?{_AGES}"):
        follows_a_child = hit.before(rf"{child}(?: ?\(|,| -|:)?(?: (?:who )?(?:are|is))?")
        is_age = hit["lead"] or hit.says(rf"\w*{_OLD}") or follows_a_child
        is_other = not hit.after(NO_UNIT + r"(?! ?adults)") and not hit.says(rf"\w*{_OLD}")
        numbers = [count_in(age) for age in re.findall(rf"\b(?:{_AGE})(?=\b|y)", hit["ages"])]
        if is_age and not is_other and not hit.before("under|over") and max(numbers) < ADULT_AGE:
            hit.claim()
            ages += numbers * (2 if hit.after("twins") or hit.before("twins,?") else 1)
    return ages

"""Who is coming: how many, how old, and what they eat and drink."""

from decimal import Decimal
from typing import cast

from planner_cli.domain.brief import Diet
from planner_cli.domain.event import DietCount
from planner_cli.language.event.reading import MAKE_IT, Reading
from planner_cli.language.reader.day_names import MONTH, NO_UNIT
from planner_cli.language.reader.message import Hit
from planner_cli.language.reader.numbers import MINUS, NUMBER, ORDINAL, SMALL, count_in
from planner_cli.language.reader.vocabulary import lexicon

OLDEST_CHILD = 12
_CHILDREN = r"kids?|child(?:ren)?|toddlers?|classmates|boys|girls|pupils"
_PEOPLE = (
    rf"(?P<children>{_CHILDREN})|guests?|people|persons?|pax|attendees?|delegates?|participants?"
    r"|visitors?|adults?|friends|colleagues|co ?workers|employees|staff|students|members|fans"
    r"|spectators|invitees|heads|seats|teen(?:ager)?s|developers|engineers|relatives|of us|folks"
)
_ROUGHLY = r"(?:(?:about|around|roughly|approx(?:imately)?\.?|up to|some|only|just|max|~) ?)?"
_COUNT = rf"(?P<minus>{MINUS})?(?:{NUMBER} ?(?:-|to) ?)?(?P<count>{NUMBER})\+?(?: ?ish)?"
_HEAD_COUNT = (
    r"(?:head ?count|guest (?:count|list|numbers?)|attendance|(?:number of )?guests|numbers)"
)
_CHANGE = r"(?:increase|raise|reduce|cut|lower|change|set|bump|drop|update)"
_GROUP = rf"{_COUNT}[- ]?(?:(?:of (?:my|our|his|her)|invited|close) )?(?:{_PEOPLE})"
_BEFORE_A_COUNT = (
    rf"(?:{_CHANGE} )?(?:the )?{_HEAD_COUNT}(?::| is(?: now)?| are| to| of| will be)?"
    r"|for a party of|(?:group|crowd|audience|team) of"
)
_NO_ALCOHOL = (
    r"(?:no|without|skip the|drop the) (?:alcohol|booze|bar)|alcohol free|non alcoholic|teetotal"
    r"|(?<=it )dry|(?<=a )dry"
)
_FEWER = r"fewer|less|cancell?ed|dropped out|(?:can'?t|cannot|won'?t) (?:come|make it)|declined"
_DENIED = r"(?:no|drop|remove|forget|no more|without)(?: the)?"
_OF_WHOM = (
    r"(?: of (?:them|us|whom|the guests))?"
    r"(?:(?: guests?| people| kids?)?(?: are| is| needs?| eats?| (?:has|have|with an?)(?: an?)?))?"
)
_ALL = r"(?:all|everyone|everybody|fully|entirely|only)(?: (?:is|are|eats))?"


def read_diet_counts(reading: Reading) -> None:
    for words, diet in lexicon("food", "diets", plurals=True).find_all(reading.message):
        count, some = None, False
        if counted := words.before(rf"(?P<count>{NUMBER}){_OF_WHOM}"):
            count = count_in(counted["count"])
        elif counted := words.before(_DENIED):
            count = 0
        else:
            counted = words.before(_ALL)
            is_for_all = counted or words.after("menu|food|catering|only|buffet|meal")
            some = not is_for_all and bool(
                words.lower.endswith("s")
                or words.after("options?|guests?")
                or words.before("some|few")
            )
        trailing = words.with_after("menu|food|catering|only|buffet|meals?|options?|guests?")
        (counted or words).through(trailing).claim()
        reading.add("diets", DietCount(diet=cast(Diet, diet), count=count, some=some))


def read_ages(reading: Reading) -> None:
    message = reading.message
    ages = (
        rf"(?P<age>{SMALL})[- ]?(?:(?:year|yr)s?[- ]olds?|yos?)(?:'?s)?",
        rf"(?:turning|turns|aged|ages) (?P<age>{SMALL})(?: ?(?:-|to) ?{SMALL})?",
    )
    for hit in (hit for pattern in ages for hit in message.take_all(pattern)):
        reading.for_children = count_in(hit["age"]) <= OLDEST_CHILD
    if message.take(r"for (?:an?|my|our) (?:child|kid|toddler)|for (?:the )?(?:children|kids)"):
        reading.for_children = True
    if birthday := message.find(rf"(?P<age>{ORDINAL}) b(?:irth)?day"):
        reading.for_children = count_in(birthday["age"]) <= OLDEST_CHILD


def read_head_count(reading: Reading) -> None:
    message = reading.message
    if reading.plan:
        _read_change(reading)
    groups = [hit for hit in message.find_all(_GROUP) if not hit.before(r"[$€£¥]")]
    if groups:
        _read_groups(groups, reading)
    elif hit := message.take(rf"(?:{_BEFORE_A_COUNT}) {_ROUGHLY}{_COUNT}{NO_UNIT}"):
        reading.set(guests=_count(hit))
    elif message.take(r"(?:for |with )?no (?:guests|people|attendees)|for no(?:body| one)"):
        reading.set(guests=0)


def _read_groups(groups: list[Hit], reading: Reading) -> None:
    """`80 adults and 20 kids` add up; in `100 guests, 20 kids among them` the first is all."""
    first, *others = groups
    is_total = first.says("guests?|people|attendees?") and not first.after("and|plus")
    guests = _count(first) if is_total else sum(map(_count, groups))
    if (
        reading.plan
        and first["children"]
        and not (others or reading.brief.type == "childrens_party")
    ):
        return  # How many of the guests are children, which says nothing of the total.
    reading.set(guests=guests)
    if sum(_count(hit) for hit in groups if hit["children"]) * 2 > max(guests, 0):
        reading.for_children = True
    for hit in groups:
        hit.with_before(rf"{_CHANGE}(?: it)?(?: to)?").claim()


def read_bare_head_count(reading: Reading) -> None:
    """`for 120`, once dates, times and sums have taken their numbers."""
    if "guests" in reading.edit:
        return
    cue = rf"for|expecting|expect|inviting|{MAKE_IT}|we are|we'?re|there (?:are|will be)"
    count = rf"{_ROUGHLY}{_COUNT}{NO_UNIT}(?! {MONTH}\b)"
    hit = reading.message.take(rf"(?:{cue})(?: now)? {count}")
    if hit := hit or reading.message.take(rf"{count} (?:are |will be )?(?:coming|attending)"):
        reading.set(guests=_count(hit))
        who = hit.after(r"[a-z]+s")  # `For 80 nurses`.
        if who and who.text.islower():
            who.claim()


def read_alcohol(reading: Reading) -> None:
    if reading.message.take(_NO_ALCOHOL):
        reading.set(alcohol=False)
    elif reading.message.take(r"(?:serve |serving )?(?:alcohol|open bar|beer and wine)"):
        reading.set(alcohol=True)


def _read_change(reading: Reading) -> None:
    message = reading.message
    if hit := message.take(
        rf"(?P<verb>double|triple|halve|twice) (?:the |as many )?(?:{_HEAD_COUNT}|people)"
    ):
        factor = {"halve": "0.5", "triple": "3"}.get(hit["verb"], "2")
        reading.set(guests_factor=Decimal(factor))
    patterns = (
        (1, rf"(?:add|invite|plus|another)(?: another)? {_COUNT}(?: more| extra)? (?:{_PEOPLE})"),
        (1, rf"{_COUNT} (?:more|extra|additional)(?: (?:{_PEOPLE})|(?= are coming|$))"),
        (1, rf"(?:increase|raise) (?:the )?{_HEAD_COUNT} by {_COUNT}"),
        (-1, rf"(?:reduce|cut|lower) (?:the )?{_HEAD_COUNT} by {_COUNT}"),
        (-1, rf"(?:remove|drop|cut|lose) {_COUNT} (?:{_PEOPLE})"),
        (-1, rf"{_COUNT} (?:fewer|less) (?:{_PEOPLE})"),
        (-1, rf"{_COUNT} (?:{_PEOPLE}) (?:have |has )?(?:{_FEWER})"),
    )
    for sign, pattern in patterns:
        if hit := message.take(pattern):
            reading.set(extra_guests=reading.edit.get("extra_guests", 0) + sign * _count(hit))


def _count(hit: Hit) -> int:
    return count_in(hit["count"]) * (-1 if hit["minus"] else 1)

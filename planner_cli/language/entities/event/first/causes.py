"""Why an event is held: `Mum turns 70`, `our accountant is retiring`, `in memory of my husband`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.event.first.nouns import describes_another
from planner_cli.language.entities.numbers import ORDINAL, SMALL, count_in
from planner_cli.language.entities.text import Hit, Span

OLDEST = 110

_NTH = rf"(?P<age>1\d\d(?:st|nd|rd|th)|{ORDINAL}|(?:for|fif|six|seven|eigh|nine)tieth)"
_TENS = {"for": 40, "fif": 50, "six": 60, "sev": 70, "eig": 80, "nin": 90}
_YEARS = rf"(?P<age>{SMALL})"
_BIRTHDAY = r"birthday|b-?day|b day|b'day"
_NO_AGE = (
    r"(?![:.,/]\d| ?(?:%|[ap]m|of us|people|guests|persons|pax|adults|kids|in total|weeks|months"
    r"|days|this time))"
)
_ENDS_AN_AGE = (
    r"(?= ?(?:[,.!:;(-]|$|\n)| (?:for|in|on|at|is|next|this|and|with|party|bash|do|dinner|lunch"
    r"|drinks"
    r"|celebration|bbq|surprise|coming|soon|sat\w*|sun\w*|fri\w*)\b)"
)
_AN_INSTITUTION = (
    r"club|shop|company|firm|business|school|church|society|choir|charity|cafe|store|studio"
    r"|association|parish|band|team"
)

# Each cause, its type of event, the words that name it, and those that only tell of it.
_CAUSES = (
    (
        "anniversary",
        "party",
        rf"(?:{_NTH} |{_YEARS}[ -]years? )?(?:(?:golden|ruby|silver|diamond|pearl) )?"
        r"(?:wedding )?anniversary"
        r"|(?:golden|ruby|silver|diamond|pearl) wedding|centenary|centennial",
        rf"(?:married (?:for )?|celebrat\w+ ){_YEARS} years",
    ),
    (
        "birthday",
        "party",
        rf"(?:{_NTH} )?(?:{_BIRTHDAY})|sweet (?:16|sixteen)",
        r"(?:turn(?:s|ing|ed)?|becom(?:e|es|ing)|clock(?:s|ing)?|(?<!we )(?<!there )(?<!it )(?:will"
        rf"|going to) be) {_YEARS}{_NO_AGE}(?: years?(?: old)?)?",
    ),
    (
        "birthday",
        "party",
        rf"{_NTH}{_ENDS_AN_AGE}",
        rf"(?:is|has|makes?|completes?|party of|for the) {_YEARS} years(?: old"
        r"|(?! \w+(?:er|ed|ce|ago)\b))",
    ),
    (
        "memorial",
        "memorial",
        r"funeral|memorial(?: service)?(?! day| hall| park)|wake(?! up)"
        r"|celebration of (?:\w+(?:'s)? ){0,2}life",
        r"in (?:loving )?memory of|passed away|died|to remember (?:my|our|him|her)"
        r"|(?:my|our) late(?= \w+(?:er|nd|fe|um|om|ad)\b)",
    ),
    ("retirement", "party", "retirement(?! home| village| community)", r"retiring|retires"),
    (
        "engagement",
        "party",
        "(?<!employee )(?<!community )(?<!staff )engagement",
        r"(?:got|just|newly|recently|are|is|'re) engaged",
    ),
    (
        "graduation",
        "party",
        r"(?:(?:high school|college|university) )?(?:graduation|grad)",
        r"graduat(?:es|ing|ed)",
    ),
    (
        "farewell",
        "party",
        r"farewell|goodbye|going away|leaving(?= do| drinks| party| lunch| dinner)|send off",
        r"(?:is|are|'s|am|'m) (?:leaving(?! at| it)|emigrating|moving (?:away|abroad|overseas))",
    ),
    (
        "christening",
        "gathering",
        r"christening|baptism|(?:first (?:holy )?|holy )communion",
        r"christened|bapti[sz]ed",
    ),
    ("baby shower", "gathering", r"baby shower", r"(?!)"),
    (
        "reunion",
        "party",
        r"(?!)",
        rf"{SMALL} years (?:after|since) (?:the |our |we )?(?:abitur|graduat\w+|left school"
        r"|school|matric)",
    ),
    (
        "wedding",
        "wedding",
        r"wedding|marriage(?! hall)|(?:getting|get|be) (?:married|hitched)|marry(?:ing)?",
        r"said yes|(?:tie|tying) the knot",
    ),
    ("launch", "reception", r"(?!)", r"launching"),
    (
        "fundraising",
        "dinner",
        r"(?!)",
        r"to raise (?:money|funds)|raising (?:money|funds)|in aid of",
    ),
)


@dataclass(frozen=True)
class Cause:
    """A reason for an event."""

    span: Span
    key: str
    sort: str
    name: str
    age: int | None
    is_named: bool
    """False where the message only tells of it, as in `he is retiring`."""


def find_causes(found: Entities) -> Iterator[Cause]:
    """The causes, those that are named before those that are only told of."""
    causes: list[Cause] = []
    for key, sort, naming, telling in _CAUSES:
        for pattern in (naming, telling):
            for hit in _hits(pattern, found):
                if not any(each.span.overlaps(hit) for each in causes) and _is_a_cause(
                    hit, key, found
                ):
                    causes.append(_cause(hit, key, sort, is_named=pattern is naming))
    causes.sort(key=lambda each: (not each.is_named, each.key == "fundraising", each.span.start))
    for cause in causes:
        aged = next((each for each in causes if each.key == cause.key and each.age), None)
        if aged and not cause.age:  # `A birthday party: she is turning 7`.
            cause = replace(cause, name=aged.name, age=aged.age)
        yield _as_a_wedding(cause, found)


def _hits(pattern: str, found: Entities) -> Iterator[Hit]:
    # A pattern cannot give two groups one name.
    first, _, rest = pattern.partition("?P<age>")
    return found.outside_names.find_all(f"{first}{_}{rest.replace('?P<age>', '?P<years>')}")


def _is_a_cause(hit: Hit, key: str, found: Entities) -> bool:
    if hit.matches(_NTH):  # `My 40th`, and not `on Dad's birthday, the 12th`.
        is_owned = hit.before(
            r"my|his|her|our|their|\w+'s|\w+s'|surprise|joint|big|an?|\w*(?:mum|dad|mom|mate|friend|sister|brother|son|daughter|wife|husband|hubby)s"
        ) or (hit.start == 0 and not hit.after(r"\w+day"))
        is_dated = any(
            each.span.holds(hit) and each.span.find("[a-z]{3,}") for each in found["date"]
        )
        return (
            bool(is_owned and hit.find(r"\d\w+|\w+tieth|\w+teenth|twenty first")) and not is_dated
        )
    if hit["age"] and not 0 < _age_in(hit["age"]) <= OLDEST:
        return False
    if key == "wedding" and hit.before(r"(?:not|no) an?|got|were"):
        return False
    return not (describes_another(hit) or hit.after("cake|girl|boy|presents?|gifts?"))


def _cause(hit: Hit, key: str, sort: str, *, is_named: bool) -> Cause:
    years = hit["age"] or hit["years"]
    age = _age_in(years) if years else None
    is_an_institutions = hit.before(rf"(?:{_AN_INSTITUTION})(?:'s| is)?") or hit.before("our|their")
    if key == "birthday" and is_an_institutions and not hit.find(_BIRTHDAY):
        key = "anniversary"
    name = key
    if is_named and not (
        hit.matches(_NTH) or hit.find(rf"marr(?:ied|y\w*)|hitched|{_BIRTHDAY}|grad")
    ):
        name = hit.text if hit.message.case_matters else hit.lower
    elif age:
        name = f"{_ordinal(age)} {key}"
    return Cause(hit, key, sort, name, age if key == "birthday" else None, is_named)


def _as_a_wedding(cause: Cause, found: Entities) -> Cause:
    """Those who say only that they are engaged, and want no party, are planning the wedding."""
    if cause.key != "engagement" or cause.is_named:
        return cause
    if found.message.find(r"party|celebrat\w+|drinks") and not found.message.find("ceremony"):
        return cause
    return Cause(cause.span, "wedding", "wedding", "wedding", None, is_named=True)


def _age_in(words: str) -> int:
    if words.endswith("tieth") and words[:3] in _TENS:
        return _TENS[words[:3]]
    return count_in(words)


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"

"""Each mention of people: `my wife`, `2 adults`, `aged 5 and 8`, `120 guests`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from planner_cli.language.entities.day_names import MONTH, NO_UNIT
from planner_cli.language.entities.entity import Entities, Entity, finds
from planner_cli.language.entities.money import is_a_currency
from planner_cli.language.entities.names import is_free_word
from planner_cli.language.entities.numbers import COUNT, MINUS, NUMBER, SMALL, count_in
from planner_cli.language.entities.places import AND_I
from planner_cli.language.entities.text import HIDDEN, Hit, Span
from planner_cli.language.entities.vocabulary import (
    activity_words,
    is_filler,
    lexicon,
    table,
    word_set,
)

ADULT_AGE = 18
UNCOUNTED = 2
"""What `with the kids` or `with friends` is taken to mean."""
MOST_AGES_KEPT = 500

_ADJECTIVE = r"(?:best|old|close|other|elderly|young|small|little|older|younger|more|extra|work"
_ADJECTIVE += r"|eldest|oldest|youngest|good|closest|uni|college|school|retired|adult|grown up"
_ADJECTIVE += r"|visiting|bored|future|chef|twin|new|autistic|disabled|teenage|lovely|wee|business)"
_FIGURE = rf"(?P<minus>{MINUS})?(?:\d+ ?(?:-|to|or) ?(?=\d))?(?P<n>{NUMBER}|another|{COUNT})\+?"
_FIGURE += r"(?: ?ish| or so| odd)?"
_GROUPS = (
    "group|party|family|team|crowd|audience|delegation|class(?! of \\d{4})|gang|crew|squad|bunch"
    "|club|choir|band|troop"
)
_WHOSE = rf"(?:(?:of )?(?:my|our|his|her|their|the) )?(?:{_ADJECTIVE} )*"
_A_CALLING = (
    r"[a-z]{3,}(?:ists|mates|icians|arians(?<!vegetarians)(?<!pesc[ae]tarians)|eurs|wives|wo?men)"
)
_NO_CALLING = r"dinners|suppers|strollers|toddlers|teenagers|labradors|terriers|sponsors|transfers"
_SORT = (
    r"(?:(?!(?:days?|nights?|weeks?|per|for|from|each|and|with|euros?|max|many|bed) )[a-z]{3,} )?"
)
_ALONE = (
    r"solo(?: (?:fe)?male)?(?: travell?er)?|alone|on my own|"
    r"(?:(?:by|for|to) myself|(?:just|only) (?:me|myself))"
    r"(?!,? (?:and|my|wife|husband|\+|&)(?! i\b))"
    r"|(?:single|lone|solo) (?:person|travell?er)"
)
_COUPLE = (
    r"(?:(?:an?|another|as a) (?:(?:young|retired|married|older|elderly) )?|"
    r"(?:young|retired|married|older|elderly|deaf|gay|lesbian) )"
    r"couple(?! of| \w*(?:days|nights|hours|more))|(?:honey|baby|mini)moon(?:ing|ers)?|"
    r"(?:holiday|trip|vacation|away|time) together(?! with)|"
    r"(?:anniversary|romantic)(?= (?:trip|weekend|getaway|break))|our "
    r"(?:\w+ ){0,2}anniversary|(?:both|(?:the )?pair) of us|(?:us|we) two"
    r"|me and (?:him|her)(?=[,.]|$)|a duo"
    r"|(?<=for )ourselves|mother and (?:adult )?daughter"
    r"|(?<=[,.] )(?:both(?= (?:vegan|veg\w+|retired|in our|\d\d))|couple(?= only))"
    r"|a pair(?: of travell?ers|(?! of))|(?<!\ba )(?<!the )(?<!first )(?<!last )couple"
    r"(?=[,.]|$| (?:mid|in|from|aged|plus|\d))"
    r"|couples?'?s?(?= (?:trip|weekend|getaway|break|holiday))"
)
_SPEAKER = (
    r"(?:me|myself|self|(?<!for )(?<!of )us)(?=,| ?[+&]| and| an \d| plus| with| my)"
    r"|i(?= and (?:my|one|two|three|\d|an?)\b)"
    r"|(?:(?<=and )|(?<=[+&] ))(?:i|me|myself)|(?:single|solo) (?:m[ou]m|mother|dad|father|parent)"
)
_AGE = (
    r"\d\d?|one(?!'s| (?:is|has|of|day|night|with|in|who|uses))|two|three|four|five|six|seven"
    r"|eight|nine|ten|eleven"
    r"|twelve|\w+teen"
)
_OLD = r"(?:[- ]?(?:years?|yrs?|months?)[- ]olds?| ?y/?o'?s?| ?yrs?| years?| ?months?| ?mos?)"
_AGES = (
    rf"(?P<lead>(?:ages?:?|aged) (?:from |between )?)?(?P<ages>(?:{_AGE}){_OLD}?"
    rf"(?:(?:,| and| ?[&+]|, and|/|(?(lead)(?: ?-| to|(?= \d))|(?!))) ?(?:an? )?(?:{_AGE})"
    rf"(?:{_OLD}|{NO_UNIT}(?! [a-z]+[ert]s\b| staff)))*)\)?"
)
CHILD = (
    r"(?:kids?|child(?:ren)?s?|sons?|daughters?|boys?|girls?|toddlers?|teen(?:ager)?s?|twins|nieces?"
    r"|grand(?:kids|sons?|daughters?|child(?:ren)?)|nephews?|little ones?|eldest|oldest|youngest"
    r"|baby|pupils|(?:small|wee|little|young) (?:fella|lad|bloke|man|guy))"
)
BRINGING = r"with|w|plus|[+&]|(?:bring|tak|treat|surpris|show|host|accompany|carry)(?:e|ing)?"
_AND_CHILDREN = (
    rf",? ?(?:and|plus|[+&]|with) ?(?:\S+ ){{0,3}}(?:{CHILD}|bab(?:y|ies)|\d+{_OLD}|olds?)"
)
_ELDERLY = (
    r"(?:i am|i'm|we are|we're) (?:[6-9]\d|retired|an? (?:pensioner|widow\w*))|my late \w+"
    r"|in 19[4-7]\d|(?:my|our) (?:sixties|seventies|eighties)"
)
_ACTS_GROWN_UP = (
    r"and (?:her|his) (?:husband|wife|partner|\w+friend)"
    r"|(?:\w+ )?(?:has |have )?(?:decided|offered|works"
    r"|is (?:flying|driving|graduating|getting married|studying|at (?:uni\w*|college)))"
)
_SAYS_AN_AGE = r"(?:s?he|who|one|other)(?:'s| is| has)|they(?:'re| are)|(?<!\d)[a-z]+ (?=\()\("
_SPOUSE = r"hubby|husband|wife|wifey|partner|missus"
_OF_A_FAMILY = (
    rf"(?:our|my|little) (?:\w+ )?(?:girls|boys)|adults?|ages?d?|family|wife|\w+{_OLD}|s ?\("
    r"|twins|(?:old|young|eld)est"
)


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


@finds("mention_of_people")
def _mentions(found: Entities) -> Iterator[Entity]:
    other_figures = [date.span for date in found["date"]]
    other_figures += found.message.find_all(
        r"(?:year|grade) \d\d?|under \d\d?s|class of (?:'\d\d|[5-9]\d|\d{4})"
    )
    sums = (each.span for each in found["money"])
    other_figures += (each for each in sums if each.find("for (?:one|1) person"))
    message = found.outside_names.hiding(other_figures)
    every = [
        each
        for finder in (_counted, _shorthand, _on_business, _child_words, _companions, _ages)
        for each in finder(message)
    ]
    every += _named(found) if found.situation.subject is None else ()
    reached = 0
    for people in sorted(every, key=lambda each: (each.span.start, -each.span.end)):
        if people.span.start >= reached:
            reached = people.span.end
            yield Entity(people.span, people)


def _counted(message: Span) -> Iterator[People]:
    nouns = {name: "|".join(words.split()) for name, words in table("people")["counted"].items()}
    group = rf"(?:an? )?(?:{_GROUPS}) of (?:about )?{_FIGURE}"
    for hit in message.find_all(
        rf"{group}(?: (?:{nouns['everyone']}|{nouns['adults']}|friends))?{NO_UNIT}"
    ):
        yield People(hit, total=_figure(hit["minus"], hit["n"]))
    everyone = rf"{_FIGURE}[- ]?{_WHOSE}(?:{_SORT}(?:{nouns['everyone']})|of us)"
    for hit in message.find_all(everyone):
        if (
            _is_a_count(hit)
            and not hit.before(r"[$€£¥]")
            and not hit.after("online|on zoom|remotely")
            and (hit["n"] != "a" or not hit.before(r"\d\w*|euros?"))
        ):
            yield _all_or_adults(hit, _figure(hit["minus"], hit["n"]))
    adults = rf"{_FIGURE} ?{_WHOSE}{_SORT}(?:{nouns['adults']}|{_A_CALLING}|(?P<pairs>couples))"
    for hit in message.find_all(rf"{_FIGURE} (?P<calling>[a-z]{{3,}}[eo]rs)"):
        calling = hit.part("calling")  # `Two photographers`, as a clause of its own.
        is_a_thing = activity_words().meaning_of(calling) or calling.matches(_NO_CALLING)
        if (
            hit.before(r"^|[,.:+]|we are|we're|and|plus|just")
            and _is_a_count(hit)
            and not is_a_thing
        ):
            yield People(hit, adults=_figure(hit["minus"], hit["n"]))
    for hit in message.find_all(adults):
        count = _figure(hit["minus"], hit["n"])
        if _is_a_count(hit) and hit.after(r"\(?age[ds]? (?:\d|1[0-7])"):  # `18 scouts aged 11`.
            yield People(hit, children=count)
        elif _is_a_count(hit):
            yield People(hit, adults=count * (2 if hit["pairs"] else 1))


def _shorthand(message: Span) -> Iterator[People]:
    """`2A 2C`, `me + 3`, `x2`, `us 4`, `solo`, `a couple`."""
    for hit in message.find_all(rf"(?:x ?|(?<=[,.] )us )(?P<n>\d\d?)(?: adults|{NO_UNIT})"):
        yield People(hit, total=int(hit["n"]))
    for hit in message.find_all(r"(?P<adults>\d) ?a ?[+,/]? ?(?P<children>\d) ?[ck]"):
        yield People(hit, adults=int(hit["adults"]), children=int(hit["children"]))
    for hit in message.find_all(rf"(?:me|myself) ?(?:\+|plus) ?(?P<n>{SMALL})(?! ?[a-z])"):
        yield People(hit, adults=count_in(hit["n"]), has_speaker=True)
    for hit in message.find_all(rf"(?P<n>{NUMBER}) (?:incl\w*|counting) (?:me|myself|us|the \w+)"):
        if hit.before(r"^|[,.]"):
            yield People(hit, total=count_in(hit["n"]))
    for hit in message.find_all(_ALONE):
        yield People(hit, total=1)
    for hit in message.find_all(_COUPLE):
        yield People(hit, adults=2) if hit.find("another") else _all_or_adults(hit, 2)
    for hit in message.find_all(_SPEAKER):
        yield People(hit, adults=int(hit.lower == "us"), has_speaker=True)


def _on_business(message: Span) -> Iterator[People]:
    """`6 of them and 4 of us`, `our CEO and two clients`."""
    for hit in message.find_all(r"(?:him|her) and (?:his|her) (?:husband|wife|partner)"):
        yield People(hit, total=2)
    for hit in message.find_all(rf"(?P<them>{SMALL}) of them and (?P<us>{SMALL}) of us"):
        yield People(hit, total=count_in(hit["them"]) + count_in(hit["us"]))
    for hit in message.find_all(r"(?:my|our) (?:ceo|chair\w*|director|manager)(?= and)"):
        yield People(hit, adults=1)


def _is_a_count(hit: Hit) -> bool:
    """Not `a family trip`, `12 June adults only` or `500 quid people`."""
    if hit.before("each|every|per") and not hit.before(r"\d\w*(?: \w+)? each"):
        return False
    if hit["n"] in ("a", "an"):
        return (
            hit.words()[0].key == hit["n"]
            and len(hit.words()) == 2
            and not hit.find("family|staff|tourist")
        )
    return not any(word.key in word_set("calendar") or is_a_currency(word) for word in hit.words())


def _all_or_adults(words: Span, count: int) -> People:
    """`The two of us and the baby` are three."""
    more = words.after(
        rf"{_AND_CHILDREN}|(?:plus|\+|and) (?:my|our) (?:in laws|parents|m[ou]m|dad)"
    )
    is_joined = words.before(r"(?:com(?:es|ing) with|join(?:s|ing)) the")
    if is_joined or (more and (count == 2 or not more.find("with"))):
        return People(words, adults=count - 1, has_speaker=True, companions=frozenset(["partner"]))
    return People(words, total=count)


def _named(found: Entities) -> Iterator[People]:
    """`Margaret and I`, `me, Tom and Priya`."""
    for name in found["proper_name"]:
        is_a_town = any(city.span.overlaps(name.span) for city in found["city"])
        is_listed = name.span.before(r"(?:me|myself)(?:, \w+)*(?:,| and| [&+])")
        if is_listed and not (name.span.after("'s") or is_a_town):
            yield People(name.span, adults=1, companions=frozenset([name.span.key]))
    for hit in found.outside_names.find_all(rf"(?:\w+, )?[^\W\d]+(?= {AND_I})"):
        names = [word for word in hit.words() if word.text[0].isupper() and not is_filler(word)]
        is_a_town = any(town.span.overlaps(hit) for town in found["town"])
        if names and not (is_a_town or hit.before(r"\w+")) and is_free_word(names[-1]):
            yield People(hit, adults=len(names), companions=frozenset([hit.key]))


def _companions(message: Span) -> Iterator[People]:
    listing = lexicon("people", "companions", plurals=True)
    for words, size in listing.find_all(message):
        count = words.before(rf"(?:(?:my|our) )?{_FIGURE}(?: of (?:my|our))?(?: {_ADJECTIVE})*")
        nation = words.before(rf"{_FIGURE} [a-z]+(?:ish|an|ese)")  # `24 Irish cousins`.
        count = count or (nation if listing.is_plural(words) else None)
        owner = words.before(
            rf"(?:both )?(?:my|our|her|his|their|the|some)"
            rf"(?: {_ADJECTIVE}| (?:1[89]|[2-9]\d){_OLD})*"
        )
        is_listed = words.before(
            rf"(?:{BRINGING}|and|me,?|myself,)(?: {_ADJECTIVE})?"
        ) or words.after(
            rf"{AND_I}|too|as well|(?:\w+ )?(?:com|join)ing"
            rf"|(?:and|[+&]) (?:\w+ )?(?:{CHILD}|dad|m[ou]m)|, "
            r"(?:dad|m[ou]m)|\(\d\d\b[^)]*\)"
        )
        is_honoured = words.after(r"(?:\w+ )?(?:b(?:irth)?day|\d\d(?:th|st))")
        is_honoured = is_honoured and words.message.find(
            r"her|him|we|us|surprise|(?:wife|husband|partner|\w+friend)'s"
        )
        is_listed = is_listed or (words.before(r"^|[.!]") and words.after("and i"))
        is_listed = is_listed or (words.matches(_SPOUSE) and words.before(r"^|[,.!]"))
        if not (count or owner or is_listed or is_honoured) or (
            words.lower.endswith("'s") and not is_honoured
        ):
            continue
        is_plural = listing.is_plural(words) and not is_honoured
        adults = UNCOUNTED if is_plural or size == "two" else 1
        note = f'Read "{words.text}" as {UNCOUNTED} of them.' if is_plural and not count else None
        span = (count or owner or words).through(words)
        adults = count_in(count["n"]) if count else adults
        span = span.with_after(r"\((?:1[89]|[2-9]\d)(?:\)|(?=,))")
        holds_the_speaker = count and words.matches("parents") and not count.find("my|our")
        companions = frozenset() if holds_the_speaker else frozenset([words.key])
        yield People(span, adults=adults, companions=companions, note=note)


def _child_words(message: Span) -> Iterator[People]:
    listing = lexicon("people", "children", plurals=True)
    for words, age in listing.find_all(message):
        count = words.before(rf"(?:(?:my|our) )?{_FIGURE}(?: {_ADJECTIVE}| {HIDDEN}+)*")
        owner = words.before(rf"(?:my|our|the|their|her|his)(?: {_ADJECTIVE})*")
        is_along = count or owner or words.before(rf"(?:{BRINGING}|and)(?: {_ADJECTIVE})?")
        is_along = is_along or words.before("(?:wife|husband|partner),")
        is_described = words.after(rf"[ (,:]*(?:aged?s? |are |r )?(?:{_AGE})") or words.before(_OLD)
        is_a_label = words.after(r"friendly|stuff|activit\w+|trip|under") and not count
        is_a_label = is_a_label or words.after("free(?= \\w)")
        if is_a_label or not (is_along or is_described):
            continue
        is_grown = words.after(
            rf"(?:[(,] ?|who(?: is|'s) )(?:1[89]|[2-6]\d){NO_UNIT}(?! ?(?!and)[-a-z]{{2}})"
        )
        is_grown = is_grown or words.before(rf"(?:1[89]|[2-6]\d){_OLD}|adult|grown up")
        is_grown = is_grown or (words.matches("sons?|daughters?") and message.find(_ELDERLY))
        is_grown = is_grown or words.after(_ACTS_GROWN_UP)
        if words.lower.endswith("'s") or is_grown or _are_pals(words):
            continue
        span = (count or owner or words).through(words)
        if words.key == "twins":
            yield People(span, children=2)
            continue
        if not count and (listing.is_plural(words) or words.key.endswith("children")):
            yield People(span, uncounted_children=True)
            continue
        children = count_in(count["n"]) if count else 1
        implied = () if age == "any" else (int(age),) * min(children, MOST_AGES_KEPT)
        yield People(span, children=children, implied_ages=implied)


def _are_pals(words: Span) -> bool:
    return bool(words.matches("girls|boys")) and not words.message.find(_OF_A_FAMILY)


def _ages(message: Span) -> Iterator[People]:
    for hit in message.find_all(rf"(?P<n>\d\d?) (?P<age>{_AGE})[- ](?:year|yr)[- ]olds"):
        yield People(hit, children=int(hit["n"]), ages=(count_in(hit["age"]),) * int(hit["n"]))
    for hit in message.find_all(_AGES):
        has_unit = re.search(_OLD, hit.lower)
        follows_a_child = hit.before(
            rf"{CHILD}(?: ?\(|,| -|:)?(?: ?(?:who |she |he |they )?(?:are|r|is|have|of|will be)| ?"
            r"(?:who|she|he)'?s| ?they'?re)?(?: between| from| both)?"
        )
        is_by_name = hit.before(_SAYS_AN_AGE)
        follows_a_child = follows_a_child or (is_by_name and message.until(hit).find(CHILD))
        is_other = not (has_unit or hit.after(NO_UNIT + rf"(?! ?(?:adults|{MONTH} \d))"))
        written = re.findall(rf"\b({_AGE})(?=\b|y|mo)([- ]?mo)?", hit["ages"])
        ages = [count_in(age) // (12 if months else 1) for age, months in written]
        if hit.after(r"- ?\d\d?(?::\d\d)? ?[ap]m|\.\d+ ?(?:k|l|lakhs?)"):  # `18 kids 2-4pm`.
            continue
        if hit.before(",") and not (has_unit or hit["lead"]) and hit.after(r"(?!and|with)[a-z]+|-"):
            continue  # `20 kids, 2 vegan`.
        is_an_age = (
            hit["lead"]
            or follows_a_child
            or (has_unit and not hit.find(r"\w*(?:years?|months?|yrs?)$"))
        )
        if is_an_age and not is_other and not hit.before("under|over") and max(ages) < ADULT_AGE:
            are_two = hit.after("twins?") or hit.before(
                r"twins?\W+(?:[a-z']+ ){0,2}|twins?|two|both|they(?:'re| are)"
            )
            span = hit.with_before("twin|two|both|(?:young|old|eld)est(?: is)?").with_before(
                "my|our|an?"
            )
            yield People(span, ages=tuple(ages) * (2 if are_two and len(ages) == 1 else 1))


def _figure(minus: str, number: str) -> int:
    return (count_in(number) or int(number == "a single")) * (-1 if minus else 1)

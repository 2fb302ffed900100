"""What could be wished for: kinds of activity, places by name, food, and free text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from planner_cli.domain.text import fold
from planner_cli.domain.trips.plan import Trip
from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.names import find_names, find_phrases, is_free_word, word_runs
from planner_cli.language.entities.numbers import SMALL, count_in
from planner_cli.language.entities.text import NEGATED_VERB, Span
from planner_cli.language.entities.vocabulary import (
    Lexicon,
    activity_words,
    is_capitalised,
    is_filler,
    is_ordinary,
    lexicon,
    table,
    word_set,
)

MAX_PLAIN_NAME_WORDS = 4

_AFTER_AN_ARTICLE = r"(?<=\ba )\w+(?: \w+)?|(?<=\ban )\w+(?: \w+)?|(?<=some )\w+"
_AFTER_A_FIGURE = r"[:.]\d+|[ap]m|min\w*|hours?|days?"
_NO_NAME = r"an?|the|and|or|to|at|in|for|on|of|with|more|some|one|once|than|whatever|whichever|de$"
OCCASIONS = (
    r"visits?|tours?|trips?|time|stops?|options?|stuff|things|spots?|places?|sessions?|shows?"
    r"|activit(?:y|ies)|experiences?|scene|sites?|sights?|ride|class|lessons?|breaks?|rentals?"
)
_SIGN_OFF = r"(?:thanks|thank you|regards|cheers|sincerely|yours|wishes),?"
END_OF_AN_ITEM = (
    r"$|[,.!?;\n+&/()$€£]|\d+|and|or|plus|but|etc|please|too|if|so|obviously|of course|x+"
    r"|for (?:her|him|me)|(?:is|are) (?:a must|ess\w+)"
)
_DENIAL = rf"no|not|{NEGATED_VERB}|never|without|avoid\w*|hates?|skip|overwhelmed|fear of"
_HEADS = r"(?:view|cruise|forest|walk|hike|trail|park|garden|market|church|museum)(?:e?s)?|kayaking"
_EATING = (
    r"food|cuisines?|restaurants?|eat\w*|dinner|lunch|meals?|din(?:e|ing)|culinary|dishes|place"
)


@dataclass(frozen=True)
class Mention:
    """Something to see or do."""

    what: str
    kind: str | None = None
    named: bool = False
    count: int = 1


@finds("known_name")
def _known_names(found: Entities) -> Iterator[Entity]:
    """The plan's own names, famous sights and quoted text. Nothing else is looked for in these."""
    message, subject = found.message, found.situation.subject
    names: list[str | None] = []
    if isinstance(subject, Trip):
        stops = (stop for stop in subject.plan.stops if stop.place or stop.booked)
        names = [name for stop in stops for name in (stop.name, stop.local_name)]
    elif subject:
        names = [venue.name for venue in subject.plan.venues]
    planned = ",".join(fold(name) for name in names if name)
    listing = Lexicon({"famous": table("sights")["famous"], "planned": planned})
    for span, source in listing.find_all(message):
        # A restaurant called Story does not make a name of every `story`.
        is_a_word = is_ordinary(span) and not is_capitalised(span)
        is_taken = activity_words().meaning_of(span) or _is_a_meal(span) or is_filler(span)
        if source == "famous" or not (is_a_word or is_taken):
            yield Entity(span, source)
    for hit in message.find_all(r'"(?P<name>[^"\n]{2,80})"'):
        if hit.start or hit.end < message.end:
            yield Entity(hit.part("name"), "quoted")


@finds("kind")
def _kinds(found: Entities) -> Iterator[Entity]:
    """`Museums`, `two parks`, `a sunset boat tour`, `beach time`."""
    names = [entity.span for entity in found["sight"]]
    for words, kind in activity_words().find_all(found.outside_names):
        if any(name.holds(words) and name.text[0].isupper() for name in names):
            continue
        if found.situation.subject is None and _is_about_them(words, found):
            continue
        if kind == "food" and any(diet.span.end + 1 == words.start for diet in found["diet"]):
            continue
        count = words.before(rf"(?P<n>{SMALL}|a couple of)(?: more)?")
        if count and count.before(r"\bday|at|for|by|to|\d[:.]|[a-z]{3}\b(?<=jun|jul|aug|may)"):
            count = None
        if count and not count_in(count["n"]):  # `Zero museums`.
            count = None
        mention = Mention(words.text, kind, count=count_in(count["n"]) if count else 1)
        span = count.through(words) if count else words
        yield Entity(span, mention)
        if occasion := words.after(OCCASIONS):
            yield Entity(span.through(occasion), mention)
        if (noun := words.after("music|tours?")) and not activity_words().is_plural(words):
            yield Entity(words.through(noun), mention)
        yield from _described(words, kind, found)


def _described(words: Span, kind: str, found: Entities) -> Iterator[Entity]:
    """A kind with the words that say which sort of it is meant."""
    described = words.before(_AFTER_AN_ARTICLE) or _kind_before(words)
    if described and all(map(describes, described.words())):
        span = described.through(words)
        certainty = Certainty.LISTED if activity_words().find(described) else Certainty.GUESSED
        yield Entity(span.with_after(OCCASIONS), Mention(span.text, kind), certainty)
    if found.situation.subject is None and (first := _modifier(words)):
        yield Entity(first.through(words), Mention(first.through(words).text, kind))
    if found.situation.subject is None and (span := _noun_phrase(words)) is not words:
        yield Entity(span.with_after(OCCASIONS), Mention(span.text, kind), Certainty.GUESSED)


@finds("sight")
def _sights(found: Entities) -> Iterator[Entity]:
    """Names that are surely those of places to visit."""
    for entity in found["known_name"]:
        yield Entity(entity.span, Mention(entity.span.text, named=True), Certainty.LISTED)
    yield from (entity for entity in found["any_name"] if entity.certainty == Certainty.LISTED)


@finds("wish")
def _wishes(found: Entities) -> Iterator[Entity]:
    yield from found["kind"]
    yield from found["sight"]


@finds("name")
def _names(found: Entities) -> Iterator[Entity]:
    """Names that could be anyone's or anything's."""
    return (entity for entity in found["any_name"] if entity.certainty == Certainty.GUESSED)


@finds("plain_name")
def _plain_names(found: Entities) -> Iterator[Entity]:
    """Names with plain words in them: `time out market`, `Santa Justa lift`, `tram 28`."""
    starts, days = {entity.span.start for entity in found["name"]}, word_set("calendar")
    small = word_set("grammar") | word_set("soft") | {"everywhere", "anywhere"}
    for run in word_runs(found.message, MAX_PLAIN_NAME_WORDS):
        if run[0].key in word_set("grammar") | word_set("soft") | word_set("verbs") | days:
            continue
        for count, last in enumerate(run[1:], start=2):
            span = run[0].through(last)
            is_a_sight = count > 2 and last.key in word_set("sight_nouns")
            is_numbered = count == 2 and last.key.isdigit() and not last.after(_AFTER_A_FIGURE)
            is_named = span.start in starts and is_free_word(last) and is_ordinary(last)
            is_a_clause = any(word.key in small - {"out"} for word in run[1:count])
            if (is_a_sight or is_numbered or is_named) and not (span.find(_NO_NAME) or is_a_clause):
                is_of_a_kind = is_named and activity_words().meaning_of(last)
                certainty = Certainty.LISTED if is_of_a_kind else Certainty.GUESSED
                yield Entity(span, Mention(span.text, named=True), certainty)


@finds("proper_name")
def _proper_names(found: Entities) -> Iterator[Entity]:
    names = (entity for entity in found["name"] if is_capitalised(entity.span))
    return (name for name in names if not name.span.before(_SIGN_OFF))


@finds("any_name")
def _any_names(found: Entities) -> Iterator[Entity]:
    is_first = found.situation.subject is None
    towns = [each.span for each in found["town" if is_first else "city"] if each.value.lookup]
    for span, is_a_sight in find_names(found.message):
        cuisines = lexicon("food", "cuisines").meaning_of
        is_food = cuisines(span) or all(map(cuisines, span.words())) or _is_a_meal(span)
        is_listed = is_food or lexicon("food", "diets", plurals=True).meaning_of(span)
        is_a_town = (is_a_sight or is_first) and any(town.holds(span) for town in towns)
        is_a_code = span.text.isupper() and any(c.span.holds(span) for c in found["any_currency"])
        if not (is_listed or is_a_town or is_a_code or len(span.text) == 1):
            certainty = Certainty.LISTED if is_a_sight else Certainty.GUESSED
            yield Entity(span, Mention(span.text, named=True), certainty)


@finds("phrase")
def _phrases(found: Entities) -> Iterator[Entity]:
    """Plain words that no table knows: `tennis`, `escape room`."""
    types = ("wish", "name", "meal", "people", "length")
    known = found.spans(*types)
    known += (town.span for town in found["town"] if found.situation.subject is None)
    for span in find_phrases(found.outside_names):
        is_known = span.matches(r"relatives|relations|family|\w{4,}ly") or any(
            map(span.overlaps, known)
        )
        if not (span.words()[0].key in word_set("soft") or is_known):
            yield Entity(span, Mention(span.text), Certainty.GUESSED)


@finds("long_wish")
def _long_wishes(found: Entities) -> Iterator[Entity]:
    """A wish with all the plain words before it: `a cheap public sauna`, `the rock church`."""
    planned = [each.span for each in (*found["named_stop"], *found["part"], *found["day"])]
    names = (
        each
        for each in (*found["plain_name"], *found["name"])
        if is_capitalised(each.span) or each.span.before("(?:see|visit|go to|to the)(?: the)?")
    )
    for entity in (*found["wish"], *names):
        span = entity.span if entity.value.named else _noun_phrase(entity.span)
        is_one_of_its_kind = span.before("the") and span.after("that|which|what|inside|built")
        if not (any(map(span.overlaps, planned)) or is_one_of_its_kind):
            yield replace(entity, span=span, value=replace(entity.value, what=span.text))


@finds("new_wish")
def _new_wishes(found: Entities) -> Iterator[Entity]:
    """A wish that could not be a stop of the plan."""
    planned = [each.span for each in found["likely_stop"]]
    wishes = (*found["wish"], *found["proper_name"], *found["plain_name"])
    return (each for each in wishes if not any(map(each.span.overlaps, planned)))


@finds("words")
def _any_words(found: Entities) -> Iterator[Entity]:
    """Up to three words of any kind."""
    for run in word_runs(found.message, 3):
        spans = (run[0].through(word) for word in run)
        yield from (Entity(span, span.text, Certainty.GUESSED) for span in spans)


@finds("owner")
def _owners(found: Entities) -> Iterator[Entity]:
    """`My dad's`, `our best friend's`."""
    hits = found.message.find_all(r"(?:my|our) (?:\w+ ){0,2}\w+(?:'s|s')")
    return (Entity(hit, hit.text) for hit in hits)


@finds("doing")
def _words_in_ing(found: Entities) -> Iterator[Entity]:
    return (Entity(hit, hit.lower) for hit in found.message.find_all(r"\w+ing"))


@finds("cuisine")
def _cuisines(found: Entities) -> Iterator[Entity]:
    """`Sushi` is food by itself, and `Greek` only near a word about eating."""
    dishes = table("food")["dishes"].split()
    for words, cuisine in lexicon("food", "cuisines").find_all(found.outside_names):
        is_food = words.key.split()[0] in dishes or words.sentence.find(_EATING)
        is_food = is_food or words.after("|".join(dishes))
        if is_food and not words.after("art|history|architecture|museum|culture|garden"):
            yield Entity(words, cuisine)
            if noun := words.after(r"food|cuisines?|restaurants?|dishes|place|joint|spot"):
                yield Entity(words.through(noun), cuisine)


def _is_about_them(words: Span, found: Entities) -> bool:
    """`Our cruise ship`, `my book club`, `I'm an art student` and `we walk slowly` ask for none."""
    owner = words.before(r"(?:our|my|his|her)(?: (?!fav)\w+)?|(?:i'?m|i am|as) an?")
    is_owned = owner and not any(each.span.overlaps(owner) for each in found["people"])
    is_owned = is_owned or (words.key == "shop" and words.before("the")) or words.lower == "shop's"
    is_owned = is_owned or (words.key == "cruise" and words.after("ship|liner|terminal|port"))
    is_owned = is_owned or (words.key in ("pictures", "photos") and words.before(r"see\w*|saw"))
    is_owned = is_owned or (words.key.endswith("ing") and words.before(r"(?:'ll|will)(?: \w+)? be"))
    is_owned = is_owned or (words.key in ("church", "history") and words.after("bus|department"))
    is_owned = is_owned or (words.key == "park" and words.before("can|to"))
    is_a_society = words.key == "club" and words.after(r"trip|outing|tour|members?|weekend|is")
    return bool(is_owned or is_a_society or (words.key == "walk" and words.before("i|we")))


def _noun_phrase(noun: Span) -> Span:
    """A kind with the plain words round it: `antique shops`, `food trucks`."""
    span = noun
    for _ in range(2):
        word = span.before(r"second hand|(?<!')[^\W\d]+")
        if (
            word
            and (word.key in ("old", "second hand") or describes(word))
            and not word.before("to|i|we|he|she")
        ):
            span = word.through(span)
    word = span.after(r"[^\W\d]+")
    if word and describes(word) and could_be_wished(word) and word.after(END_OF_AN_ITEM):
        span = span.through(word)
    return span


def could_be_wished(span: Span) -> bool:
    """Whether plain words could name something to see or do."""
    is_denied = span.clause.until(span).find(_DENIAL)
    is_a_remark = (
        span.before(_SIGN_OFF)
        or span.find(r"\w{3,}(?:ed|ly|ble|est|'s)|hates|dislikes")
        or (is_filler(span.words()[0]) and not span.find("old"))
    )
    is_practical = any(word.key.removesuffix("s") in word_set("no_wish") for word in span.words())
    is_a_title = " " in span.text and span.text.istitle()  # `Cold War`.
    return not (is_denied or is_a_remark or (is_practical and not is_a_title))


def _modifier(head: Span) -> Span | None:
    """The other kind that only describes this one: `lake views`, `sea kayaking`."""
    word = head.matches(_HEADS) and head.before(r"[^\W\d]+")
    if not (word and activity_words().meaning_of(word)) or activity_words().is_plural(word):
        return None
    earlier = word.before(r"[^\W\d]+")
    return None if earlier and activity_words().meaning_of(earlier) else word


def _kind_before(words: Span) -> Span | None:
    """The `architecture` of `the architecture boat tour`."""
    word = words.before(r"(?<=the )\w+")
    return word if word and activity_words().meaning_of(word) else None


def describes(word: Span) -> bool:
    """Whether a word could say what sort of thing is meant."""
    return is_free_word(word) and word.key not in word_set("soft") and not is_filler(word)


def _is_a_meal(span: Span) -> bool:
    return bool(lexicon("food", "meals", plurals=True).meaning_of(span))

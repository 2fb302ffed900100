"""Likes and dislikes in a first request, in words that no table need know."""

from collections.abc import Iterator
from dataclasses import replace

from planner_cli.language.entities.entity import Certainty, Entities, Entity, finds
from planner_cli.language.entities.names import find_phrases, word_runs
from planner_cli.language.entities.places import AND_I
from planner_cli.language.entities.text import NEGATED_VERB, Span
from planner_cli.language.entities.vocabulary import activity_words, is_a_plural, lexicon, word_set
from planner_cli.language.entities.wishes import (
    END_OF_AN_ITEM,
    OCCASIONS,
    Mention,
    could_be_wished,
    describes,
)

MAX_THING_WORDS = 4

_SOME = (
    r"(?: (?:an?|the|some|maybe|also|good|great|local|lots of|plenty of|(?:a )?(?:bit|lot) of"
    r"|much|anything|everything))*"
)
_JOINT = rf" ?(?:,? ?(?:and|or|plus|[&+/])|,){_SOME}"
_WANTING = (
    r"(?:likes?|loves?|enjoys?|adores?|(?<!get )into|wants?|see|try|eat|taste|interest(?:ed|ing) "
    r"(?:in|to|about)|fond of|keen on"
    r"|(?:mad|crazy|nuts) (?:on|for)|(?:mad|crazy|nuts|passionate|all) about|keen|avid"
    r"|obsessed with|fans? of|here for"
    r"|look(?: at)?"
    r"|say no to|maybe(?= the)|mostly|mainly|there for|interest me for|cover|include|visit"
    r"|attend|hike|climb|photograph"
    r"|a bit of|(?<=\. )bit of|(?:weakness|passion|soft spot) for|interest in"
    r"|anything(?: to do with)?"
    r"|focus (?:on|is)"
    rf"|big on|(?:interests|likes|priorities|must do) ?:|lots of|plenty of){_SOME}"
)
_MATTERS = (
    r"(?:is|are) (?:(?:a )?must|essential|compulsory|the point|the (?:topics?|themes?|focus)"
    r"|a big deal|a priority"
    r"|(?:our|my) (?:thing|interests?|passions?|hobb(?:y|ies))|top of|high on)"
    r"|(?:to|should|must) be covered|(?:mainly|mostly|chiefly|especially)(?=[,.]|$)"
    r"|(?:yes|mad|compulsory)(?=[,.]|$)"
    r"|for sure|(?:fan|buff|nerd|geek|lover|enthusiast)s?(?=[,.!]|$| here| and)"
    r"|would (?:be (?:great|nice|lovely|good|fun|amazing)|go down)"
)
_WHEN = (
    r"one (?:day|night|evening)|maybe|at some point|somewhere|as well|while|at least"
    r"|more than anything"
)
_NOT_WANTED = (
    r"(?:no|(?<=please )not|zero|avoid\w*|hates?|dislikes?|skip\w*|without"
    r"|nothing (?:with|like|involving|to do with)|horror of|spare (?:me|us)|leave out"
    r"|no (?:interest in|need for)|(?:nobody|no one|n\w+ of us) (?:likes|wants|drinks|eats|does)"
    rf"|(?:not|{NEGATED_VERB}) (?:really |very |so |too |that )?(?:into|keen on|interested in|after"
    r"|big on|fond of|good (?:at|with)|(?:a )?(?:big |huge )?fans? of|(?:a )?(?:ton|lot)s? of|many"
    r"|doing|like|want|need|enjoy|care (?:for|about)|eat|take|touch|stand|do))"
    r"(?: (?:to (?:see|do|visit)|any|more|the|an?))*"
)
_NOT_NEEDED = (
    r"(?:i|we) do ?n[o']?t (?:need|want|like)(?=[,.!]|$)|(?:is|are) not (?:necessary|needed|for us)"
    r"|(?:does ?n[o']?t|do ?n[o']?t) interest (?:me|us)"
)
_NO_THINGS = ("diet", "mobility", "pace", "transport")
_SOMEWHERE_TO_GO = (
    r"mines?|arcades?|taverns?|caves?|prisons?|graveyards?|resorts?|towers?|riding|rides?|tours?"
)


@finds("interest")
def _interests(found: Entities) -> Iterator[Entity]:
    """An item that no table knows, in a list of wishes: the tango of `tango, football and wine`."""
    phrases = (
        Entity(span, Mention(span.with_after("tours?|class|shows?").text), Certainty.GUESSED)
        for span in find_phrases(found.outside_names)
        if not (activity_words().find(span) or span.words()[0].key in word_set("soft"))
    )
    items = [
        replace(each, span=each.span.with_after(OCCASIONS))
        for each in (*found["name"], *phrases)
        if _is_whole(each.span.with_after(OCCASIONS)) and could_be_wished(each.span)
    ]
    mines = found.message.find_all(r"(?<!of )(?:salt|gold|silver|coal|copper|tin|slate) mines?")
    items += (Entity(span, Mention(span.text), Certainty.GUESSED) for span in mines)
    wished = found.spans("wish", "cuisine")

    def is_listed(span: Span) -> bool:
        gaps = (gap for other in wished for gap in (other.gap_to(span), span.gap_to(other)))
        is_whole = span.before(_JOINT) or not span.sentence.until(span).words()
        follows_food = any(each.span.end + 1 == span.start for each in found["cuisine"])
        is_terse = follows_food and span.end == found.message.end  # `Lobster lighthouses`.
        is_joined = bool(is_whole) and any(gap.matches(f"{_JOINT} ?") for gap in gaps)
        return is_terse or is_joined or _is_a_bare_list(span)

    for item in (*items, *reversed(items)):
        is_cued = (
            item.span.after(_MATTERS)
            or item.span.before(_WANTING)
            or item.span.find(r"(?:stuff|tours?|class|shows?)$")
        )
        if is_cued or is_listed(item.span):
            wished.append(item.span)
            yield item


@finds("dislike")
def _dislikes(found: Entities) -> Iterator[Entity]:
    """All of what is turned down: `no monkey forest or zoos`, `shopping I don't need`."""
    for cue in found.outside_names.find_all(_NOT_WANTED):
        lead: Span | None = cue
        while lead and (thing := _thing_after(lead, found)):
            yield Entity(lead.through(thing.span), thing.value)
            lead = thing.span.after(r"(?:,? n?or|/|and(?= \w+(?: \w+)?(?:[,.!]|$)))(?: the| any)?")
    for wish in found["wish"]:
        if cue_after := wish.span.after(_NOT_NEEDED):
            yield Entity(wish.span.through(cue_after), wish.value)


def _thing_after(lead: Span, found: Entities) -> Entity | None:
    """A sort of place or food. With two nouns it is a name, so that no whole kind is lost."""
    run = next(word_runs(lead.clause.beyond(lead), MAX_THING_WORDS), [])
    foods = (each for each in found["ingredient"] if run and lead.gap_to(each.span).lower == " ")
    if food := next(foods, None):
        return Entity(food.span, Mention(food.value))
    count = next((at for at, word in enumerate(run) if not _is_in_a_thing(word)), len(run))
    if not count:
        return None
    span = run[0].through(run[count - 1])
    others = found.spans(*_NO_THINGS)
    kinds = list(activity_words().find_all(span))
    if any(map(span.overlaps, others)) or lexicon("food", "cuisines").find(span):
        return None
    if len({kind for _, kind in kinds}) == 1 and kinds[-1][0].with_after(OCCASIONS).end == span.end:
        return Entity(span, Mention(span.text, kinds[0][1]))
    is_a_place = len(kinds) > 1 or run[count - 1].matches(_SOMEWHERE_TO_GO)
    return Entity(span, Mention(span.text)) if is_a_place else None


def _is_in_a_thing(word: Span) -> bool:
    return describes(word) or bool(activity_words().meaning_of(word) or word.matches("big|tours?"))


def _is_whole(span: Span) -> bool:
    return bool(span.after(f"{END_OF_AN_ITEM}|{_MATTERS}|{_WHEN}"))


def _opens_two_names(span: Span) -> bool:
    """A later sentence such as `Bach and the Bauhaus`."""
    if not (span.text[0].isupper() and span.before(r"\.")) or span.after(AND_I):
        return False
    other = span.after(r"and (?:the )?(?P<name>\w+)")
    return bool(other and other.part("name").text[0].isupper())


def _is_a_topic(span: Span) -> bool:
    """A plural that opens a sentence and ends its clause, or follows `with the`: `Seabirds, …`."""
    is_led_in = span.before(r"\.|, with|with the|just|for the") and span.start > 0
    is_a_name = span.before("for the") and span.text[0].isupper()
    is_a_thing = is_a_plural(span.words()[-1]) or is_a_name
    return bool(is_led_in and is_a_thing and span.after(r"[,.!]|$|and"))


def _is_a_bare_list(span: Span) -> bool:
    """`…, wool and ponies`, `…, lighthouses`, `for drumming and capoeira`."""
    if span.matches("trains") and span.clause.find("hostels?"):
        return False
    if _opens_two_names(span) or _is_a_topic(span):
        return True
    lead = span.before(r"(?:,|for)(?: [^\W\d]+){0,2}(?<! with)(?<! for)(?<! my)(?: and)?")
    if not lead or span.clause.find(r"i|we|my|our|is|are|with"):
        return False
    is_first = lead.matches(",|for") and span.after(r"and [^\W\d]+(?: [^\W\d]+)?(?=[,.!]|$)")
    is_second = lead.find("and$") and span.after(r"[,.!]|$")
    is_last_plural = lead.matches(",") and span.lower.endswith("s") and span.after(r"[.!]?$")
    return bool(is_first or is_second or is_last_plural)

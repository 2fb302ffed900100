"""Listed nouns with the words that describe them, and whether the organiser wants the thing."""

from collections.abc import Iterator
from typing import NamedTuple

from planner_cli.language.entities.entity import Entities
from planner_cli.language.entities.names import is_an_aside, is_free_word
from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import Lexicon, is_filler, lexicon, word_set

MAX_MODIFIERS = 3
DETERMINER = r"(?:an?|the|our|my|his|her|their|some|any|this)"

_FACTS = ("town", "date", "money", "time", "duration", "diet", "setting", "guests")
_NO_MODIFIER = (
    r"\w+'s|n|w|dj|wi ?fi|room|hates?|serv(?:e|es|ing)|hir(?:e|ing)|rent(?:ing)?|order(?:ing)?"
    r"|buy(?:ing)?|follow\w+"
    r"|prefers|wanna|rather|ideally|featuring|using|running|non|cheap|hours?|free|dry|zero|dislikes?"
)
_FEW_WORDS = r"(?: (?!but|so|just|only|and|with|for|at|in|than|more|need|want)[\w']+){0,3}?"
_REFUSING = (
    r"no(?! (?:more|later|earlier|idea|clue|budget|dates?|fuss|kids|children))|without|hates?"
    r"|dislikes?|nothing"
    r"|not(?! (?:sure|too|only|more|decided|fixed|yet|far))|can'?t stand|avoid(?:ing)?"
    r"|skip(?:ping)?"
    r"|rather than|instead of|(?:sick|tired) of|any(?:thing|where) but|isn'?t|neither|nor"
    r"|(?:do|does|wo|would)(?:n'?t| not) (?:really )?(?:want|need|like|do|be needing|be having)"
)
_REFUSED = (
    r"(?:is |are )?(?:not|isn'?t|aren'?t) (?:needed|required|necessary|wanted|allowed|our thing)"
    r"|(?:is |are )?(?:unnecessary|banned)"
)
_SOMEBODYS = (
    r"(?:in aid of|to (?:raise (?:money|funds) for|support|benefit)|on behalf of|members? of"
    r"|(?:work|works|working|volunteer|teach) (?:at|for|in)"
    r"|(?:i|we) (?:help )?(?:run|own|manage|coach|chair)"
    rf"|(?:for|from|of) (?:our|my))(?: {DETERMINER})?"
    rf"(?: (?!with|and|in|on|at|to|an?\b)[\w']+){{0,2}}"
)


class Noun(NamedTuple):
    """A listed noun, the same with the words before it, and what the list gives for it."""

    head: Span
    whole: Span
    meaning: str


def listed(section: str) -> Lexicon:
    """One table of the vocabulary of first requests."""
    return lexicon("event_requests", section, plurals=True)


def find_nouns(words: Lexicon, found: Entities) -> Iterator[Noun]:
    """Each listed noun that is no part of the occasion's name, or of a memory."""
    own = [each.span for each in found["occasion_words"]]
    heads = list(words.find_all(found.outside_names))
    for head, meaning in heads:
        # People leave the commas out of a list.
        others = [span for span, _ in heads if meaning == "plain"]
        if not (
            head.lower.endswith("'s")
            or any(map(head.overlaps, own))
            or is_an_aside(head)
            or is_background(head)
        ):
            yield Noun(head, with_modifiers(head, found, [*own, *others]), meaning)


def with_modifiers(head: Span, found: Entities, taken: list[Span]) -> Span:
    """A noun with the plain words before it: `bluegrass band`."""
    taken = [*taken, *found.spans(*_FACTS)]
    span = head
    for word in reversed(head.clause.until(head).words()[-MAX_MODIFIERS:]):
        is_plain = is_free_word(word) and not (is_filler(word) or word.matches(_NO_MODIFIER))
        is_taken = word.key in word_set("soft") or any(map(word.overlaps, taken))
        if is_taken or not is_plain or word.gap_to(span).lower != " ":
            break
        span = word.through(span)
    return span


def refusal_of(span: Span) -> Span | None:
    """The words that turn a thing down, with the thing: `she hates games`, `no DJ or band`."""
    if lead := span.before(rf"(?:{_REFUSING})(?: (?:on|in|at|for))?{_FEW_WORDS}"):
        return lead.through(span)
    if trail := span.after(_REFUSED):
        return span.through(trail)
    return None


def is_background(span: Span) -> bool:
    """Whether the words say who the organiser is, or whom it is for: `in aid of the library`."""
    return bool(span.before(_SOMEBODYS))


def describes_another(span: Span) -> bool:
    """Whether a noun only describes the next one, as in `library volunteers`."""
    nouns = (
        r"staff|team|club|group|society|association|committee|volunteers|members|guests|friends"
        r"|students|teachers?|owners?|managers?|school|bank|company|business|industry|lovers?|fans?"
        r"|wishes|wants|needs an?|theme|themed|budget|money|dress|crawl|department|colleagues"
        r"|parents|workers"
    )
    return bool(span.after(nouns))

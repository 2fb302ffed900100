"""What a message talks about: kinds of activity, cuisines, meals and the names of places."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from planner_cli.domain.brief import Meal, Wish
from planner_cli.domain.edits import StopRef
from planner_cli.domain.plan import Plan
from planner_cli.domain.text import fold
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.numbers import ORDINAL, count_in
from planner_cli.language.reader.slots import When
from planner_cli.language.reader.vocabulary import (
    Lexicon,
    activity_words,
    is_capitalised,
    is_filler,
    is_ordinary,
    lexicon,
    table,
    word_set,
)

MAX_NAME_WORDS = 6
MEALS: tuple[Meal, ...] = ("breakfast", "lunch", "dinner")

Sort = Literal["activity", "cuisine", "meal", "sight", "name", "other"]
"""A `sight` is certainly a place, a `name` may be anyone's, and `other` is plain English."""


@dataclass(frozen=True)
class Thing:
    span: Span
    sort: Sort
    key: str | None = None
    """Which activity, cuisine or meal."""

    @property
    def meal(self) -> Meal | None:
        return next((meal for meal in MEALS if self.sort == "meal" and meal == self.key), None)

    @property
    def activity(self) -> str | None:
        return self.key if self.sort == "activity" else None

    @property
    def is_named(self) -> bool:
        return self.sort in ("sight", "name")

    @property
    def is_plural(self) -> bool:
        return activity_words().is_plural(self.span)

    @property
    def is_definite(self) -> bool:
        """Whether the words point at one stop: `the zoo`, `first museum`, `Ateneum`."""
        pointer = rf"(?:the|that|this|our|{ORDINAL}|last|\w+'s)(?: (?!an? )\w+)?"
        return self.is_named or (bool(self.span.before(pointer)) and not self.is_plural)

    def as_wish(self, when: When | None = None) -> Wish:
        day, part = (when.day, when.part) if when else (None, None)
        return Wish(
            text=self.span.text, activity=self.activity, named=self.is_named, day=day, part=part
        )

    def take_stop(self, when: When | None = None) -> StopRef:
        """Claim these words, with any `the second` before them, as pointing into the plan."""
        nth = self.span.before(rf"{ORDINAL}|last|final")
        every = self.is_plural or bool(self.span.before(r"(?:all|every|both|any)(?: of)?(?: the)?"))
        general = self.span.key in word_set("any_stop")
        (nth or self.span).through(self.span).claim()
        return StopRef(
            text="" if general else self.span.text,
            activity=None if general else self.activity,
            meal=self.meal,
            ordinal=(count_in(nth.lower) or -1) if nth else None,
            day=when.day if when else None,
            part=when.part if when and not self.meal else None,
            every=every or (general and not nth),
        )


def sight_names(plan: Plan | None) -> Lexicon:
    """Names that are known whatever their case: famous sights, and the stops on show."""
    stops = [stop for stop in plan.stops if stop.place or stop.booked] if plan else []
    names = (fold(name) for stop in stops for name in (stop.name, stop.local_name) if name)
    plain = activity_words().meanings.keys() | word_set("filler") | word_set("grammar")
    planned = ",".join(name for name in names if name not in plain)
    return Lexicon({"famous": table("sights")["famous"], "planned": planned})


def find_things(span: Span, names: Lexicon) -> list[Thing]:
    """The open things in a span, in order. Nothing is claimed."""
    tokens = _tokens(span, names)
    things, index = [], 0
    while index < len(tokens):
        run = _adjacent(tokens[index : index + MAX_NAME_WORDS + 2])
        is_planned = run[0].key == "planned"
        count = 0 if is_planned else _capitalised_name(run) or _sight_name(run)
        if count > 1 or (count and run[0].sort == "other"):
            things.append(_named(run[:count]))
        elif run[0].sort != "other" or run[0].span.key in word_set("any_stop"):
            things.append(run[0])
        elif count := _leading(run, _is_unknown):
            words = run[0].span.through(run[count - 1].span)
            things.append(Thing(words, "other" if all(map(is_ordinary, words.words())) else "name"))
        index += count or 1
    return things


def _tokens(span: Span, names: Lexicon) -> list[Thing]:
    """Each phrase of the tables as one token, and every other word as its own."""
    tables: tuple[tuple[Sort, Lexicon], ...] = (
        ("sight", names),
        ("activity", activity_words()),
        ("cuisine", lexicon("food", "cuisines")),
        ("meal", lexicon("food", "meals", plurals=True)),
    )
    found = [Thing(words, sort, key) for sort, each in tables for words, key in each.find_all(span)]
    found += [Thing(word, "other") for word in span.words()]
    tokens: list[Thing] = []
    for thing in sorted(found, key=lambda each: (each.span.start, -each.span.end)):
        if not tokens or thing.span.start >= tokens[-1].span.end:
            tokens.append(thing)
    return tokens


def _adjacent(tokens: Sequence[Thing]) -> list[Thing]:
    run = [tokens[0]]
    for token in tokens[1:]:
        gap = run[-1].span.gap_to(token.span).lower
        if gap != " " and not (gap == ". " and len(run[-1].span.key) < 4):
            break
        run.append(token)
    return run


def _leading(run: Sequence[Thing], test: Callable[[Thing], bool]) -> int:
    """How many tokens from the start pass the test, counting `de` or `of` between two that do."""
    count = 0
    for index, token in enumerate(run):
        if test(token):
            count = index + 1
        elif not count or not _is_particle(token, run[count - 1]):
            break
    return count


def _is_particle(token: Thing, last: Thing) -> bool:
    if token.span.key in ("of", "the"):
        opens_a_name = last.span.text[0].isupper() or _is_sight_noun(last)
        return opens_a_name and (token.span.key == "of" or bool(token.span.before("of")))
    return token.span.key in word_set("particles")


def _is_unknown(token: Thing) -> bool:
    word = token.span
    if token.sort != "other" or is_filler(word) or word.key[:1].isdigit():
        return False
    return not any(word.key in word_set(name) for name in ("calendar", "times", "any_stop"))


def _is_sight_noun(token: Thing) -> bool:
    return token.sort != "sight" and token.span.key.rpartition(" ")[2] in word_set("sight_nouns")


def _has_capital(token: Thing) -> bool:
    word = token.span
    is_small = word.key in word_set("grammar") or word.key in word_set("calendar")
    return word.text[0].isupper() and word.message.case_matters and not is_small


def _capitalised_name(run: Sequence[Thing]) -> int:
    first = run[0]
    if not _has_capital(first) or first.sort == "meal":
        return 0
    if not is_capitalised(first.span) and is_filler(first.span):
        return 0
    count = _leading(run, _has_capital)
    if not is_capitalised(first.span) and count == 1:
        return 0
    if count < len(run) and _is_sight_noun(run[count]) and first.sort != "sight":
        count += 1
    is_plain = all(token.sort != "other" or is_filler(token.span) for token in run[:count])
    return 0 if is_plain and not any(map(_is_sight_noun, run[1:count])) else count


def _sight_name(run: Sequence[Thing]) -> int:
    """A name that has no capitals to mark it: `eiffel tower`, `museum of art`, `park guell`."""
    first = run[0]
    if _is_sight_noun(first) or first.span.key in word_set("name_openers"):
        count = _leading(run, lambda token: token is first or _continues_a_name(token))
        if count > 1:
            return count
    specific = first.sort != "other" and not first.is_plural and first.span.before("the")
    if first.sort in ("sight", "meal") or not (_is_unknown(first) or specific):
        return 0
    for count, token in enumerate(run[1:4], start=2):
        if _is_sight_noun(token):
            return count
        if not _is_unknown(token):
            break
    return 0


def _continues_a_name(token: Thing) -> bool:
    if token.span.before("of(?: the)?"):
        return token.sort != "other" or _is_unknown(token)
    return _is_unknown(token) and not is_ordinary(token.span)


def _named(tokens: Sequence[Thing]) -> Thing:
    opener = tokens[0].span.key in word_set("name_openers")
    is_sight = opener or any(_is_sight_noun(token) or token.sort == "sight" for token in tokens)
    return Thing(tokens[0].span.through(tokens[-1].span), "sight" if is_sight else "name")

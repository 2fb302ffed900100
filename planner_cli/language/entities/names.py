"""Words that look like the name of a place, and plain words that could stand for anything."""

from collections.abc import Iterator, Sequence

from planner_cli.language.entities.text import Span
from planner_cli.language.entities.vocabulary import (
    activity_words,
    is_capitalised,
    is_filler,
    is_ordinary,
    word_set,
)

MAX_NAME_WORDS = 8
MAX_PHRASE_WORDS = 4

_PAST = (
    r"(?:(?:did|went|(?:was|were) in|visited|tried|loved|moved|lived|studied|grew up|met|born"
    r"|considered|spent"
    r"|looked at|originally|used to|(?<!never )(?<!not )(?<!n't )been to|"
    r"(?:got|came|just) back from"
    r"|saw|honeymooned|landed|eloped|got (?:engaged|married)|proposed"
    r"|(?:was|were) (?:gonna|(?:going|meant|supposed) to)|had "
    r"(?:planned|hoped)"
    r"|(?:already|'ve|have) done|last (?:year|time|summer)))"
    r"(?: (?!and|so|now|this|want|but|it\b)[^\s,.!?]+){0,4}"
)
_LONG_AGO = (
    r"(?:(?!and|so|but)[\w']+ ){0,2}(?:last (?:year|time|summer|winter|spring|autumn)|ago"
    r"|fell through)"
    r"|,? ?but (?:we|i)(?:'ve| have)? (?:already )?(?:did|done|went|been)"
    r"|was (?:too|so|great|lovely|amazing|a)|(?:is|'s) too"
)
_IN_NAMES = frozenset({"winter", "summer", "spring", "autumn", "night", "christmas", "easter"})


def word_runs(message: Span, longest: int) -> Iterator[list[Span]]:
    """From each word, the words that follow it with no punctuation but an initial's full stop."""
    words = message.words()
    for index, word in enumerate(words):
        run = [word]
        for following in words[index + 1 : index + longest]:
            gap = run[-1].gap_to(following).lower
            if gap != " " and not (gap in (". ", ".") and len(run[-1].key) < 3):
                break
            run.append(following)
        yield run


def find_names(message: Span) -> Iterator[tuple[Span, bool]]:
    """Each likely name, and whether it is surely a place's: `Casa Batlló`, `the eiffel tower`."""
    reached = 0
    for run in word_runs(message, MAX_NAME_WORDS):
        if run[0].start < reached or run[0].key in word_set("verbs"):
            continue
        if words := run[: max(_capitalised(run), _lower_case(run))]:
            reached = words[-1].end
            is_a_sight = _opens_a_name(words[0]) or any(map(_is_sight_noun, words))
            yield words[0].through(words[-1]), is_a_sight and len(words) > 1


def find_phrases(message: Span) -> Iterator[Span]:
    """Every short run of words with no small word, figure or order in it."""
    for run in word_runs(message, MAX_PHRASE_WORDS):
        for word in run:
            if not is_free_word(word):
                break
            if not is_filler(word):
                yield run[0].through(word)


def is_free_word(word: Span) -> bool:
    """Whether a word can be part of something's name or description."""
    classes = ("grammar", "calendar", "times", "verbs")
    return not (word.key[:1].isdigit() or any(word.key in word_set(each) for each in classes))


def is_an_aside(span: Span) -> bool:
    """Whether the words are only remembered, or are an idea given up: `we did Rome last year`."""
    is_given_up = span.after(r",? ?but(?: [^\s.]+){1,12} instead") or (
        span.before(r"(?:was|were|wanted)(?: \w+){0,4}") and span.after(r",? ?but")
    )
    return bool(span.before(_PAST) or span.after(_LONG_AGO) or is_given_up)


def _capitalised(run: Sequence[Span]) -> int:
    """How many words from the start make a name with capitals."""
    count = 0
    for index, word in enumerate(run):
        if _has_capital(word, run[index + 1 : index + 2]):
            count = index + 1
        elif (
            count == index > 0
            and word.message.typed[word.start - 1] == "-"
            and not is_ordinary(word)
        ):
            count += 1  # `Kinkaku-ji`.
        elif not (count and _is_particle(word, run[:index])):
            break
    if not count or (not is_capitalised(run[0]) and is_ordinary(run[0]) and count == 1):
        return 0
    if not is_capitalised(run[0]) and is_filler(run[0]):
        return 0
    if count < len(run) and _is_sight_noun(run[count]) and not _is_sight_noun(run[count - 1]):
        count += 1
    name = run[0].through(run[count - 1])
    return 0 if activity_words().meaning_of(name) or all(map(is_filler, run[:count])) else count


def _lower_case(run: Sequence[Span]) -> int:
    """The same with no capitals to go by: `museum of art`, `park guell`, `eiffel tower`."""
    first = run[0]
    if _is_sight_noun(first) or _opens_a_name(first):
        count = 1
        for index, word in enumerate(run[1:MAX_PHRASE_WORDS], start=1):
            is_owned = word.before("of(?: the)?") and is_free_word(word) and not is_filler(word)
            if is_owned or (_is_strange(word) and word.key not in word_set("particles")):
                count = index + 1
            elif not _is_particle(word, run[:index]):
                break
        if count > 1:
            return count
    for index, word in enumerate(run[:MAX_PHRASE_WORDS]):
        if index and _is_sight_noun(word):
            return index + 1 if _names_a_sight(run[: index + 1]) else 0
        if not is_free_word(word) or is_filler(word) or word.key in word_set("soft"):
            break
    return next((n for n, word in enumerate(run[:3]) if not _is_strange(word)), len(run[:3]))


def _names_a_sight(words: Sequence[Span]) -> bool:
    """`The glass house` and `a toy museum` are looked for by name; `a quiet beach` is any beach."""
    if activity_words().meaning_of(words[0].through(words[-1])):
        return False
    is_kinds = all(activity_words().meaning_of(word) for word in words)
    is_particular = words[0].before("the") or (words[-1].key == "museum" and not is_kinds)
    return bool(is_particular) or any(map(_is_strange, words[:-1]))


def _has_capital(word: Span, following: Sequence[Span]) -> bool:
    if not (word.text[0].isupper() and word.message.case_matters):
        return False
    if word.key in word_set("calendar"):  # `Winter Garden`, `Night Safari`; not `Rome June`.
        return word.key in _IN_NAMES and any(each.text[0].isupper() for each in following)
    return word.key not in word_set("grammar") or (len(word.key) == 1 and bool(word.after(r"\.")))


def _is_particle(word: Span, earlier: Sequence[Span]) -> bool:
    if word.key == "the":
        return earlier[-1].key == "of"
    if word.key == "and":  # `Museum of Science and Industry`.
        return any(each.key == "of" for each in earlier) and not word.after(r"the|an?")
    return word.key == "of" or word.key in word_set("particles")


def _is_strange(word: Span) -> bool:
    return is_free_word(word) and not is_ordinary(word) and len(word.key) > 2


def _is_sight_noun(word: Span) -> bool:
    return word.key in word_set("sight_nouns")


def _opens_a_name(word: Span) -> bool:
    return word.key in word_set("name_openers")

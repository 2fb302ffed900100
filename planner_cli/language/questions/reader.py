"""Taking the questions out of a message, and leaving the rest to the reader of changes."""

from collections.abc import Sequence

from planner_cli.domain.actions import Action
from planner_cli.domain.actions.questions import AskAnywhere
from planner_cli.domain.actions.trip import AddWish
from planner_cli.domain.reading import Reading
from planner_cli.language.entities.vocabulary import word_set
from planner_cli.language.grammar.matcher import Matcher
from planner_cli.language.grammar.tokens import MARKS
from planner_cli.language.questions.cues import Cue, find_cues
from planner_cli.language.questions.fields import action_of
from planner_cli.language.questions.message import Asked, CuedMessage, ReadChanges, is_a_trip
from planner_cli.language.questions.parts import Part, find_parts
from planner_cli.language.questions.topics import find_questions

_NAMES_A_TRIP = frozenset({"trip", "holiday", "vacation", "itinerary", "plan"})
_WHAT_TO_DO = r"day (?:out|trip)|what (?:\w+ ){0,2}(?:do|see)(?! (?:i|we|you|they|people)\b)"
_OF_THE_NEW_PLAN = ("cost", "daily_cost", "spending", "when", "plan", "walking", "hours", "length")
"""Beside these, `we are now three` is news for the plan. Beside others it only sets the scene."""


def read_questions(matcher: Matcher, read_changes: ReadChanges) -> Reading | None:
    """The questions of a message with whatever else it asks for, or None if it has none.

    A message that is plainly all changes gives their reading.
    """
    has_trip = matcher.found.situation.subject is not None
    forms = find_cues(matcher, "forms")
    if "?" not in matcher.keys and not any(_opens_a_question(cue, matcher) for cue in forms):
        # Most such messages are changes, and so need none of the other cues.
        reading = read_changes(matcher.found.message.text)
        if reading.actions and (not reading.unread if has_trip else is_a_trip(reading)):
            return reading
    files = ("anywhere", "stops", "plan", "ideas", "hints") if has_trip else ("anywhere",)
    topics = find_cues(matcher, *files)
    if not topics:
        return None
    parts = find_parts(matcher, forms, [cue for cue in topics if cue.rank > 0])
    message = CuedMessage(matcher, parts, topics, find_cues(matcher, "fields"), read_changes)
    questions = find_questions(message)
    actions = [action for each in questions if (action := action_of(each, message))]
    if not actions:
        return None
    rest = _as_a_new_trip(questions, message) or _read_the_rest(questions, message)
    is_loose = any(_passes_over_words(each, forms, message) for each in questions)
    return rest.replace(
        actions=(*rest.actions, *dict.fromkeys(actions)), is_guessed=rest.is_guessed or is_loose
    )


def _as_a_new_trip(questions: Sequence[Asked], message: CuedMessage) -> Reading | None:
    """In `A trip to Rome. How warm is it on 9 March?`, the question holds the trip's date."""
    asked = [part for question in questions for part in question.parts]
    others = [part for part in message.parts if part not in asked]
    is_named = any(_NAMES_A_TRIP.intersection(part.words) for part in others)
    if message.has_trip or not (is_named or message.matcher.found.message.find(_WHAT_TO_DO)):
        return None
    whole = message.read_changes(message.matcher.found.message.text)
    if not is_a_trip(whole):
        return None
    rest = message.read_changes(message.text(others))
    return None if is_a_trip(rest) else rest.replace(actions=whole.actions)


def _read_the_rest(questions: Sequence[Asked], message: CuedMessage) -> Reading:
    """What the other parts ask for. Those that only set the scene are at most offered."""
    asked = [part for question in questions for part in question.parts]
    others = [p for p in message.parts if p not in asked and not _is_a_purpose(p, message)]
    if not others:
        if all(part.form == "question" for part in asked):
            return Reading()
        # `Is there time for a nap?` is answered, and the nap is offered.
        return Reading(guesses=_worth_offering(message.as_changes.guesses))
    used = [cue for question in questions for cue in question.used]
    unused = [part for part in others if not part.own(used)]
    # In `I want to see the zoo. Is it in the plan?`, the wish only says what `it` is.
    is_checked = not unused and all(each.topic.about == "when" for each in questions)
    is_ordered = any(part.has(word_set("orders"), within=1) for part in others)
    if not all(part.is_scene for part in others) and (is_ordered or not is_checked):
        wanted = [part for part in others if not part.is_scene or part in unused]
        return message.read_changes(message.text(wanted))
    reading = message.read_changes(message.text(others))
    if not message.has_trip:
        return reading if is_a_trip(reading) else Reading()
    is_news = all(each.topic.about in _OF_THE_NEW_PLAN for each in questions)
    is_added = message.matcher.keys[asked[0].tokens.start - 1] in ("and", "also", "plus")
    is_news = is_news and not any(isinstance(each, AddWish) for each in reading.actions)
    if reading.actions and (is_added or (is_news and unused == others)):
        return reading
    if all(each.topic.type == AskAnywhere.name for each in questions):
        return Reading(is_guessed=True)
    return Reading(guesses=_worth_offering(reading.actions), is_guessed=True)


def _is_a_purpose(part: Part, message: CuedMessage) -> bool:
    """`When do we finish, so I can book a train?` asks for no train."""
    follows_so = message.matcher.keys[part.tokens.start - 1] == "so"
    return follows_so and " ".join(part.words[:2]) in ("i can", "we can", "i know", "we know")


def _passes_over_words(question: Asked, forms: Sequence[Cue], message: CuedMessage) -> bool:
    """Whether a model might find more in the question than the cues did."""
    if question.topic.rank < 0 or question.topic.quotes:
        return True
    alike = (cue for cue in message.topics if cue.about == question.topic.about)
    known = {at for cue in (*alike, *question.used, *forms) for at in cue.tokens}
    return any(message.content(part) - known for part in question.parts)


def _worth_offering(actions: Sequence[Action]) -> list[Action]:
    """A date or a place that a question mentions is seldom a wish."""
    edits = (each for each in actions if each.is_edit)
    return [each for each in edits if not (each.is_core or isinstance(each, AddWish))]


def _opens_a_question(form: Cue, matcher: Matcher) -> bool:
    """`Is` asks only at the start of a clause, and `what` anywhere."""
    at = form.tokens.start
    joints = ("and", "also") if matcher.found.situation.subject else ()
    is_first = at == 0 or matcher.keys[at - 1] in (*MARKS, *joints)
    is_anywhere = matcher.keys[at] not in word_set("auxiliaries")
    return form.about == "question" and (is_first or is_anywhere)

"""Reading a message about a trip with a model, in any wording or language.

The model sees the user's words and no text from a map or a page, and each value that it reports
is traced back to those words. In English the built-in reader goes first, so that a weak model
cannot make the reading worse than none would.
"""

import re
from datetime import UTC, datetime

from planner_cli.data.activities import activities
from planner_cli.domain.brief import Brief
from planner_cli.domain.edits import TripEdit, TripReading
from planner_cli.domain.geo import City, Gazetteer
from planner_cli.domain.plan import Plan
from planner_cli.domain.text import fold, one_line
from planner_cli.errors import InputError
from planner_cli.language.llm.model import Model
from planner_cli.language.llm.tracing import outline
from planner_cli.language.llm.tracing.ledger import Ledger
from planner_cli.language.llm.tracing.lexicon import known_language
from planner_cli.language.llm.tracing.orders import TracedOrder
from planner_cli.language.llm.tracing.tracer import Tracer
from planner_cli.language.llm.trip_form import TripForm
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.message import Message
from planner_cli.language.reader.trip import read_trip
from planner_cli.language.reader.vocabulary import is_ordinary

MOSTLY_ENGLISH = 0.75
PARTLY_ENGLISH = 0.5
_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")
_ONLY_ENGLISH = "the|and|for|with|days?|nights?|please|our|from"

_PROMPT = """\
Report what the user's message says about a trip, and nothing that it does not say. Leave out \
every field that it is silent on. Each `quote` is the few words of the message that say it, \
copied exactly and in its language. Give numbers as the message does: work nothing out, except \
that `people` is the whole party. Put any words that ask for something else in `not_understood`.
A thing's `kind` is a cuisine in English, breakfast, lunch, dinner, or one of: {kinds}.
{situation}
For "drei Tage Wien, keine Kirchen" the whole answer is {example}"""
# Shown none, a small model fills in every field until it runs out of tokens.
_EXAMPLE = (
    '{"language":"de","towns":[{"quote":"Wien","name":"Vienna"}],'
    '"counts":[{"quote":"drei Tage","of":"days","number":3}],"orders":[{"quote":"keine Kirchen",'
    '"verb":"avoid","thing":{"words":"Kirchen","kind":"church"}}]}'
)
_FIRST = "There is no plan yet."
_FOLLOW_UP = "The user has a plan of {days} days, which the message may change or ask about."


def read_trip_with_model(
    model: Model,
    message: str,
    *,
    gazetteer: Gazetteer,
    now: datetime,
    brief: Brief | None = None,
    plan: Plan | None = None,
) -> TripReading:
    """At most two calls, and none for plain English that the rules read whole.

    Raises ModelError, and InputError for a request that is impossible.
    """
    try:
        by_rules = read_trip(message, gazetteer=gazetteer, now=now, brief=brief, plan=plan)
    except InputError:
        if _is_english(message, _english_share(message, TripEdit())):
            raise
        by_rules = TripReading(unread=(message,))
    share = _english_share(message, by_rules.edit)
    if share == 1 and not by_rules.unread:
        return by_rules

    situation = _FOLLOW_UP.format(days=len(plan.days)) if plan else _FIRST
    prompt = _PROMPT.format(kinds=", ".join(activities()), situation=situation, example=_EXAMPLE)
    form = model.structured(TripForm, prompt, message)
    language = "en" if _is_english(message, share) else known_language(form.language) or "en"
    placed = set(fold(message).split()) - set(fold(" ".join(by_rules.unread)).split())
    ledger = Ledger(Tracer(message, language), explained=placed if language == "en" else ())

    outline.trace_towns(form.towns, ledger, gazetteer)
    city = _city(ledger.edit, gazetteer) or _city(by_rules.edit, gazetteer)
    city = city or next((stay.city for stay in (brief.stays if brief else ())), None)
    _trace(form, ledger, city, _calendar(city, now, plan))

    if language == "en" or (ledger.edit.is_empty and not ledger.enquiry):
        return _laid_over(by_rules, ledger).replace(language=language)
    return _by_model_alone(message, form, ledger).replace(language=language)


def _trace(form: TripForm, ledger: Ledger, city: City | None, calendar: Calendar) -> None:
    """Figures come before tastes, since they use up their words."""
    country = city.country if city else None
    if form.dates:
        outline.trace_dates(form.dates, ledger, calendar)
    if form.budget:
        outline.trace_budget(form.budget, ledger, country)
    outline.trace_counts(form.counts, ledger)
    for preference in form.preferences:
        outline.trace_preference(preference, ledger)
    for order in form.orders:
        TracedOrder(order, ledger, calendar, country).enter()


def _by_model_alone(message: str, form: TripForm, ledger: Ledger) -> TripReading:
    """A figure that the model passed over is reported, so that no budget is lost in silence."""
    figures = _FIGURE.findall(message)
    doubts = (*form.not_understood, *(order.quote for order in form.orders), *figures)
    unread: list[str] = []
    for run in map(one_line, doubts):
        is_open = ledger.tracer.has(run) and not ledger.accounts_for(run)
        if is_open and not any(run in earlier for earlier in unread):
            unread.append(run)
    return TripReading(
        edit=ledger.edit,
        enquiry=ledger.enquiry,
        notes=tuple(ledger.notes),
        unread=tuple(unread),
    )


def _laid_over(by_rules: TripReading, ledger: Ledger) -> TripReading:
    """The rules' reading, completed by the model's. On the same thing, the model's holds."""
    ours, theirs = by_rules.edit, ledger.edit
    spoken_of = {fold(wish.text) for wish in (*theirs.wishes, *theirs.avoid)}
    spoken_of |= {fold(stop.text) for stop in theirs.removals}
    ours = ours.replace(
        wishes=[wish for wish in ours.wishes if fold(wish.text) not in spoken_of],
        avoid=[wish for wish in ours.avoid if fold(wish.text) not in spoken_of],
        days=ours.days or (ours.destinations[0].days if len(ours.destinations) == 1 else None),
    )
    if theirs.destinations or theirs.added_destinations:
        ours = ours.replace(destinations=(), added_destinations=())
    return TripReading(
        edit=ours.followed_by(theirs),
        enquiry=by_rules.enquiry or ledger.enquiry,
        notes=tuple(dict.fromkeys((*by_rules.notes, *ledger.notes))),
        unread=tuple(run for run in by_rules.unread if not ledger.accounts_for(run)),
    )


def _is_english(message: str, share: float) -> bool:
    """A small model names languages at random, so its word is taken only when this fails."""
    has_english_frame = share >= PARTLY_ENGLISH and Message(message).says(_ONLY_ENGLISH)
    return share >= MOSTLY_ENGLISH or has_english_frame


def _english_share(message: str, edit: TripEdit) -> float:
    """Of the words that are neither numbers nor the trip's towns."""
    towns = (town.place for town in (*edit.destinations, *edit.added_destinations))
    names = set(fold(" ".join((*towns, edit.origin or ""))).split())
    words = (word for word in Message(message).words() if word.key not in names)
    verdicts = [
        word.key.isascii() and is_ordinary(word) for word in words if not word.key.isdigit()
    ]
    return sum(verdicts) / len(verdicts) if verdicts else 1


def _city(edit: TripEdit, gazetteer: Gazetteer) -> City | None:
    lookups = (gazetteer.find(town.place, forgiving=True) for town in edit.destinations)
    return next((lookup.cities[0] for lookup in lookups if lookup), None)


def _calendar(city: City | None, now: datetime, plan: Plan | None) -> Calendar:
    today = city.today(now) if city else now.astimezone(UTC).date()
    return Calendar(today, bool(city and city.lat < 0), plan.dates if plan else ())

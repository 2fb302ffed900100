"""Reading with a model whatever the rules could not: free wording, and other languages.

The model sees the user's words and no text from a map or a page. A value is kept only when it
can be traced to those words.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from planner_cli.data.events.types import event_types
from planner_cli.domain.event import ChosenVenue, DietCount, EventBrief, EventPlan
from planner_cli.domain.event_edits import Clock, EventEdit, EventReading, ItemNote, QuoteNote, Sum
from planner_cli.domain.geo import City, Gazetteer
from planner_cli.domain.text import fold, one_line
from planner_cli.language.event.form import EventForm, Item, Price
from planner_cli.language.event.occasions import is_listed_occasion
from planner_cli.language.event.reading import calendar_for
from planner_cli.language.llm.model import Model
from planner_cli.language.llm.tracing.lexicon import known_language
from planner_cli.language.llm.tracing.tracer import Tracer

MAX_NAME_CHARACTERS = 60
_PROMPT = """\
Report what the user's message says about an event that they are organising, and nothing that it \
does not say. Leave out every field that it is silent on. Each `quote` is the few words of the \
message that say it, copied exactly and in its language. Give numbers as the message does.
The types of event are: {types}.
{situation}"""
_FIRST = "There is no plan yet."
_FOLLOW_UP = "They have a plan for a {kind}. Give `occasion` only if they want another kind."

Traced = Iterator[tuple[str, Any, str]]
"""A field of the edit, its value or None if that cannot be traced, and the words behind it."""


def complete_with_model(
    model: Model,
    message: str,
    by_rules: EventReading,
    *,
    gazetteer: Gazetteer,
    now: datetime,
    brief: EventBrief,
    plan: EventPlan | None,
) -> EventReading:
    """Raises ModelError, and InputError for a date that is impossible."""
    situation = _FOLLOW_UP.format(kind=brief.type or "party") if plan else _FIRST
    prompt = _PROMPT.format(types=", ".join(event_types()), situation=situation)
    form = model.structured(EventForm, prompt, message)
    language = known_language(form.language) or "en"
    tracer = Tracer(message, language)
    place = form.town and tracer.place(form.town.value, form.town.quote, gazetteer)
    lookup = gazetteer.find(place or by_rules.edit.place or "", forgiving=True)
    city = lookup.cities[0] if lookup else brief.city
    dates = form.date and tracer.dates(
        form.date.value, form.date.quote, calendar_for(city, now, plan)
    )
    traced = [
        ("place", place, form.town.quote if form.town else ""),
        ("dates", dates and dates.spans, form.date.quote if form.date else ""),
        *_figures(form, tracer, city),
        *_words(form, tracer),
        *_lists(form, tracer, city),
    ]
    kept = [each for each in traced if each[1] is not None]
    edit = _edit(kept)
    if edit.is_empty:
        return by_rules
    read = {word for *_, quote in kept for word in fold(quote).split()}
    unread = [run for run in by_rules.unread if read.isdisjoint(fold(run).split())]
    is_english = language == "en"
    if is_english or edit.type == brief.type:
        edit = _without_renaming(edit, by_rules.edit, brief)
    return EventReading(
        edit=(by_rules.edit if is_english else _plain_facts(by_rules.edit)).then(edit),
        notes=(*(by_rules.notes if is_english else ()), *filter(None, [dates and dates.note])),
        unread=tuple(unread) if is_english else (),
        language=language,
    )


def _without_renaming(edit: EventEdit, by_rules: EventEdit, brief: EventBrief) -> EventEdit:
    """The model settles the type only of an occasion that the rules do not know."""
    is_known = by_rules.occasion and is_listed_occasion(by_rules.occasion)
    if is_known or edit.type == brief.type:
        return edit.replace(type=None, occasion=None)
    return edit.replace(occasion=by_rules.occasion or edit.occasion)


def _plain_facts(edit: EventEdit) -> EventEdit:
    """What the rules read rightly in any language."""
    return EventEdit(place=edit.place, dates=edit.dates, budget=edit.budget)


def _edit(traced: list[tuple[str, Any, str]]) -> EventEdit:
    fields: dict[str, Any] = {}
    for name, value, _ in traced:
        is_listed = name in ("diets", "quotes", "items", "removals")
        fields[name] = (*fields.get(name, ()), value) if is_listed else value
    return EventEdit(**fields)


def _figures(form: EventForm, tracer: Tracer, city: City | None) -> Traced:
    if form.budget:
        yield "budget", _sum(form.budget, tracer, city), form.budget.quote
    counts = {"days": tracer.days, "guests": tracer.people, "venue_number": tracer.count}
    for name, trace in counts.items():
        if figure := getattr(form, name):
            yield name, trace(figure.number, figure.quote), figure.quote
    for name in ("start", "end"):
        if said := getattr(form, name):
            yield name, _clock(said.value, said.quote, tracer), said.quote


def _words(form: EventForm, tracer: Tracer) -> Traced:
    if (said := form.occasion) and said.value in event_types() and tracer.has(said.quote):
        yield "type", said.value, said.quote
        yield "occasion", _name(said.quote), said.quote
    if (said := form.setting) and said.value in ("indoor", "outdoor") and tracer.has(said.quote):
        yield "setting", said.value, said.quote
    if form.venue and tracer.has(form.venue) and (name := _name(form.venue)):
        yield "venue", ChosenVenue(name=name), name


def _lists(form: EventForm, tracer: Tracer, city: City | None) -> Traced:
    for need in form.diets:
        count = tracer.people(need.number, need.quote) if need.number else None
        if tracer.has(need.quote) and count == need.number:
            yield "diets", DietCount(diet=need.diet, count=count), need.quote
    for price in form.prices:
        if (subject := _name(price.subject)) and (amount := _sum(price, tracer, city)):
            yield "quotes", QuoteNote(subject=subject.lower(), price=amount), price.quote
    for item in form.programme:
        yield "removals" if item.action == "remove" else "items", _item(item, tracer), item.quote


def _item(item: Item, tracer: Tracer) -> ItemNote | None:
    """A name that is added will be shown, so it has to be the user's own."""
    is_new = item.action == "add"
    name = _name(item.name)
    if not (name and tracer.has(item.quote)) or (is_new and not tracer.has(name)):
        return None
    return ItemNote(
        name=name,
        new=is_new,
        start=_clock(item.time, item.quote, tracer) if item.time else None,
        minutes=tracer.minutes(item.minutes, item.quote) if item.minutes else None,
    )


def _sum(price: Price, tracer: Tracer, city: City | None) -> Sum | None:
    country = city.country if city else None
    traced = tracer.money(price.number, price.currency, price.quote, country, price.per_guest)
    if traced is None:
        return None
    currency = None if traced.note else traced.budget.currency
    return Sum(amount=traced.budget.amount, currency=currency, per_guest=traced.budget.per_person)


def _clock(value: str, quote: str, tracer: Tracer) -> Clock | None:
    time = tracer.time(value, quote)
    return None if time is None else Clock(time=time)


def _name(text: str) -> str | None:
    name = one_line(text)
    return name if fold(name) and len(name) <= MAX_NAME_CHARACTERS else None

"""A model's towns, dates, numbers and preferences, as far as the message backs them."""

from typing import get_args

from planner_cli.domain.brief import Diet, Mobility, Pace, Spending
from planner_cli.domain.edits import Destination
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.text import fold
from planner_cli.language.llm.tracing.ledger import Ledger
from planner_cli.language.llm.trip_form import Count, Preference, Sum, Town, When
from planner_cli.language.reader.day_names import Calendar

MAX_CHILDREN = 20

_FIELD_OF_MANNER = {
    value: name
    for name, values in (("pace", Pace), ("spending", Spending), ("mobility", Mobility))
    for value in get_args(values)
}
_USUAL = {"pace": "moderate", "spending": "moderate", "mobility": "full"}


def trace_towns(towns: list[Town], ledger: Ledger, gazetteer: Gazetteer) -> None:
    """A town has one role: the first that the model gives it."""
    tracer, seen = ledger.tracer, set()
    for town in towns:
        place = tracer.place(town.name, town.quote, gazetteer)
        if town.uninflected and not place:
            place = tracer.place(town.uninflected, town.quote, gazetteer)
        if not place or fold(place) in seen:
            continue
        seen.add(fold(place))
        if town.role == "origin":
            ledger.set(town.quote, origin=place)
        else:
            days = tracer.days(town.days, town.quote) if town.days else None
            name = "destinations" if town.role == "visit" else "added_destinations"
            ledger.add(town.quote, name, Destination(place=place, days=days))
        ledger.use_up(town.quote)


def trace_dates(when: When, ledger: Ledger, calendar: Calendar) -> None:
    if dates := ledger.tracer.dates(when.english, when.quote, calendar):
        ledger.set(when.quote, dates=dates.spans)
        ledger.notes += filter(None, [dates.note])
        ledger.use_up(when.quote)


def trace_budget(said: Sum, ledger: Ledger, country: str | None) -> None:
    traced = ledger.tracer.money(
        said.amount, said.currency, said.quote, country, said.per_person, said.per_day
    )
    if traced:
        ledger.set(said.quote, budget=traced.budget)
        ledger.notes += filter(None, [traced.note])
        ledger.use_up(said.quote)


def trace_counts(counts: list[Count], ledger: Ledger) -> None:
    tracer = ledger.tracer
    _trace_children(counts, ledger)
    for count in counts:
        number, quote = count.number, count.quote
        match count.of:
            case "days":
                ledger.set(quote, days=tracer.days(number, quote))
            case "more_days" | "fewer_days" if days := tracer.days(abs(number), quote):
                ledger.set(quote, extra_days=days if count.of == "more_days" else -days)
            case "people":
                ledger.set(quote, people=tracer.party(number, quote))
            case "more_people":
                ledger.set(quote, extra_people=tracer.people(number, quote))
        ledger.use_up(quote)


def trace_preference(said: Preference, ledger: Ledger) -> None:
    if not ledger.backs_a_taste(said.quote):
        return
    if said.value in get_args(Diet):
        ledger.add(said.quote, "dropped_diets" if said.withdrawn else "diets", said.value)
    else:
        name = _FIELD_OF_MANNER[said.value]
        ledger.set(said.quote, **{name: _USUAL[name] if said.withdrawn else said.value})


def _trace_children(counts: list[Count], ledger: Ledger) -> None:
    tracer = ledger.tracer
    about = [count for count in counts if count.of in ("children", "child_age")]
    # A number alone does not show that it is about children.
    about = [count for count in about if tracer.mentions_company]
    ages = [tracer.age(each.number, each.quote) for each in about if each.of == "child_age"]
    sizes = [tracer.children(each.number, each.quote) for each in about if each.of == "children"]
    known = [age for age in ages if age is not None]
    size = min(max([len(known), *filter(None, sizes)]), MAX_CHILDREN)
    if size:
        quotes = " ".join(count.quote for count in about)
        ledger.set(quotes, children=(*known, *[None] * (size - len(known))))

"""A plan as Markdown. It is all lists, since many notes apps lose a pasted table."""

import re
from collections.abc import Iterable, Iterator

from planner_cli.domain.days import date_label
from planner_cli.domain.event import EventPlan, Venue
from planner_cli.domain.event_text import capacity_text, quantity_text
from planner_cli.domain.notes import Source
from planner_cli.domain.units import weather_line
from planner_cli.render.agenda import AgendaDay, AgendaEntry, venue_point
from planner_cli.render.links import directions_to, web_link
from planner_cli.render.view import Costs, PlanView
from planner_cli.render.wording import clock, journey, long_day, price

_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|^[#+=-]|#$")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def render_markdown(view: PlanView) -> str:
    return "\n\n".join(filter(None, _blocks(view))) + "\n"


def _blocks(view: PlanView) -> Iterator[str]:
    subject, trip, event = view.subject, view.trip, view.event
    yield f"# {_text(view.title)}"
    yield _joined(view.dates, view.party)
    yield from (f"> {_text(warning)}" for warning in view.warnings)
    yield _text(subject.introduction)
    if event:
        yield _section("Venue", map(_venue, event.venues[:1]))
    for number, day in enumerate(view.days, 1):
        yield from _day(day, number, view)
    yield _section("Not in the plan", (_term(miss.wish, miss.reason) for miss in subject.unmet))
    if view.costs:
        yield _section("Costs", _costs(view.costs))
    if event:
        yield from _organiser_sections(event)
    packing = (f"[ ] {_term(item.name, item.reason)}" for item in view.packing)
    yield _section("Packing list", packing)
    if trip:
        yield _section("Tips", map(_text, trip.tips))
        yield _section("Further reading", (_link(page.title, page.url) for page in trip.links))
    yield _section("Assumptions", map(_text, subject.assumptions))
    yield _section("Sources", map(_source, subject.sources))


def _day(day: AgendaDay, number: int, view: PlanView) -> Iterator[str]:
    heading = f"Day {number}: {long_day(day.date)}" if view.trip else long_day(day.date)
    has_several_cities = any(other.city != day.city for other in view.days)
    yield f"## {heading}, {_text(day.city)}" if has_several_cities else f"## {heading}"
    yield _joined(
        _text(weather_line(day.weather, view.units)) if day.weather else None,
        f"Public holiday: {_text(day.holiday)}" if day.holiday else None,
        *(
            _link(f"Route, part {part}" if len(day.routes) > 1 else "Route", route)
            for part, route in enumerate(day.routes, 1)
        ),
    )
    yield _list(_entry(entry, day) for entry in day.entries) or "Nothing is planned."


def _entry(entry: AgendaEntry, day: AgendaDay) -> str:
    name = _text(f"{entry.name} ({entry.local_name})" if entry.local_name else entry.name)
    return _with_details(
        _joined(
            f"**{clock(entry.start, day.date)}–{clock(entry.end, day.date)}** {name}",
            _text(entry.label),
            price(entry.cost) if entry.cost else None,
            *entry.flags,
        ),
        _joined(
            journey(entry.leg) if entry.leg else None,
            _text(entry.address),
            f"open {_text(entry.opening_hours)}" if entry.opening_hours else None,
            _link("Directions", entry.directions) if entry.directions else None,
            _link("Website", entry.website) if entry.website else None,
        ),
        *map(_text, (entry.description, *entry.notes)),
    )


def _venue(venue: Venue) -> str:
    point = venue_point(venue)
    return _with_details(
        _joined(f"**{_text(venue.name)}**", _text(venue.address)),
        _text(f"{venue.why} {capacity_text(venue)}" if venue.why else None),
        _joined(
            _text(venue.phone),
            _text(venue.email),
            _link("Directions", directions_to(point)) if point else None,
            _link("Website", venue.website) if web_link(venue.website) else None,
        ),
    )


def _costs(costs: Costs) -> Iterator[str]:
    for row in costs.rows:
        yield _term(row.label, f"{row.amount} ({row.basis})" if row.basis else str(row.amount))
    yield _joined(f"**Estimated total: {costs.total}**", costs.verdict)


def _organiser_sections(plan: EventPlan) -> Iterator[str]:
    needs = (_term(need.item, f"{quantity_text(need)} ({need.basis})") for need in plan.logistics)
    tasks = (
        f"[ ] {date_label(task.due)}{' (late)' if task.late else ''}: {_text(task.task)}"
        for task in plan.checklist
    )
    claims = (f"{_text(claim.text)} ({_link(claim.topic, claim.url)})" for claim in plan.research)
    yield _section("Logistics", needs)
    yield _section("Checklist", tasks)
    yield _section("Risks", (_term(risk.risk, risk.response) for risk in plan.risks))
    yield _section("Other venues", map(_venue, plan.venues[1:]))
    yield _section("Research", claims)


def _source(source: Source) -> str:
    as_of = f"as of {date_label(source.as_of)}" if source.as_of else None
    return _joined(_link(source.name, source.url), _text(source.credit), as_of)


def _section(title: str, items: Iterable[str]) -> str:
    body = _list(items)
    return f"## {title}\n\n{body}" if body else ""


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _with_details(item: str, *details: str) -> str:
    return "\n  - ".join(filter(None, (item, *details)))


def _term(term: str, meaning: str) -> str:
    return _text(f"{term.rstrip('.')}: {meaning}")


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _link(label: str, address: str | None) -> str:
    link = web_link(address)
    return f"[{_text(label)}]({link})" if link else _text(label)


def _text(text: str | None) -> str:
    """Text that reads as itself wherever on a line it is put."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text or ""))

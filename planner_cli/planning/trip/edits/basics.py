"""Edits to the outline of a trip: where, when, who, and how they like to travel."""

import datetime as dt
from collections.abc import Iterable
from typing import TypeVar

from planner_cli.domain.brief import MAX_DAYS, Brief, DayHours, Stay
from planner_cli.domain.edits import Lodging, Shift, TripEdit
from planner_cli.domain.plan import Plan
from planner_cli.domain.text import fold
from planner_cli.errors import InputError

T = TypeVar("T")

MAX_PEOPLE = 500
_REPLACED_WHEN_GIVEN = ("origin", "budget", "spending", "pace", "mobility", "arrival", "departure")


def edit_basics(brief: Brief, edit: TripEdit, plan: Plan | None) -> Brief:
    given = {name: getattr(edit, name) for name in _REPLACED_WHEN_GIVEN if getattr(edit, name)}
    if edit.lifts_budget:
        given.setdefault("budget", None)
    shifted = (_shifted(shift, plan) for shift in edit.shifts)
    brief = brief.replace(
        **given,
        start=edit.dates[0].start if edit.dates else brief.start,
        diets=_without(_united(brief.diets, edit.diets), edit.dropped_diets),
        waived_diets=_without(_united(brief.waived_diets, edit.dropped_diets), edit.diets),
        cuisines=_united(brief.cuisines, edit.cuisines),
        hours=_united(brief.hours, (*edit.hours, *shifted)),
        meal_times=_united(brief.meal_times, edit.meal_times),
        free_days=_united(brief.free_days, edit.free_days),
    )
    brief = _with_party(_with_length(_with_stays(brief, edit, plan), edit, plan), edit)
    for lodging in edit.lodgings:
        brief = _with_lodging(brief, lodging)
    return brief


def refuse_impossible(edit: TripEdit) -> None:
    """What can be refused before any question is asked."""
    if edit.days is not None:
        _check_length(edit.days)
    if edit.people is not None:
        _check_party(edit.people)


def _with_stays(brief: Brief, edit: TripEdit, plan: Plan | None) -> Brief:
    stays = list(brief.stays)
    if edit.destinations:
        known = {stay.city: stay for stay in brief.stays}
        stays = [
            known.get(place.city, Stay(city=place.city)).replace(days=place.days)
            for place in edit.destinations
            if place.city
        ]
    added = [
        Stay(city=place.city, days=place.days) for place in edit.added_destinations if place.city
    ]
    if added and all(stay.days for stay in added):
        stays = _with_planned_lengths(stays, plan)
    elif added:
        stays = [stay.replace(days=None) for stay in stays]
    stays += added
    if stays and all(stay.days for stay in stays):
        return brief.replace(stays=stays, days=sum(stay.days or 0 for stay in stays))
    return brief.replace(stays=stays)


def _with_planned_lengths(stays: list[Stay], plan: Plan | None) -> list[Stay]:
    planned = [day.city for day in plan.days] if plan else []
    return [stay.replace(days=stay.days or planned.count(stay.city.name) or None) for stay in stays]


def _with_length(brief: Brief, edit: TripEdit, plan: Plan | None) -> Brief:
    days = (edit.dates[0].days if edit.dates else None) or edit.days or brief.days
    stays = list(brief.stays)
    if edit.extra_days:
        days = (days or (len(plan.days) if plan else 0)) + edit.extra_days
        stays = _with_planned_lengths(stays, plan)
    if days is None:
        return brief
    _check_length(days)
    if days < len(stays):
        raise InputError(
            f"{len(stays)} cities do not fit in {days} day{'s' * (days > 1)}.",
            "Allow at least a day for each, or name fewer.",
        )
    return brief.replace(days=days, stays=_adding_up_to(days, stays))


def _adding_up_to(days: int, stays: list[Stay]) -> list[Stay]:
    """The last stay absorbs a change of length; if it cannot, the days are shared out afresh."""
    *earlier, last = stays
    left = days - sum(stay.days or 1 for stay in earlier)
    if left >= 1 and all(stay.days for stay in earlier):
        return [*earlier, last.replace(days=left)]
    if left >= (last.days or 1):
        return stays
    return [stay.replace(days=None) for stay in stays]


def _with_party(brief: Brief, edit: TripEdit) -> Brief:
    children = brief.children if edit.children is None else edit.children
    people = edit.people
    if people is None and brief.people and not edit.extra_people:
        people = brief.people + max(0, len(children) - len(brief.children))
    if edit.extra_people:
        people = (people or brief.party_size) + edit.extra_people
    if people is not None:
        _check_party(people)
        children = children[: people - 1] if edit.children is None else children
    return brief.replace(people=people, children=children)


def _with_lodging(brief: Brief, lodging: Lodging) -> Brief:
    """For the city named, else the first that has none yet, else the first."""
    stays = list(brief.stays)
    words = fold(f"{lodging.place or ''} {lodging.name}")
    index = min(
        range(len(stays)),
        key=lambda at: (fold(stays[at].city.name) not in words, stays[at].lodging is not None),
    )
    stays[index] = stays[index].replace(lodging=lodging.name)
    return brief.replace(stays=stays)


def _shifted(shift: Shift, plan: Plan | None) -> DayHours:
    """Later and earlier are measured from the plan as the user sees it."""
    date = shift.day.among(plan.dates) if shift.day and plan else None
    days = [day for day in plan.days if day.stops and date in (None, day.date)] if plan else []
    start = min((day.stops[0].start.time() for day in days), default=dt.time(9, 30))
    end = max((day.stops[-1].end.time() for day in days), default=dt.time(21))
    return DayHours(
        start=_later(start, shift.start_minutes) if shift.start_minutes else None,
        end=_later(end, shift.end_minutes) if shift.end_minutes else None,
        day=shift.day,
    )


def _later(time: dt.time, minutes: int) -> dt.time:
    return dt.time(*divmod(min(max(time.hour * 60 + time.minute + minutes, 0), 24 * 60 - 1), 60))


def _united(old: Iterable[T], new: Iterable[T]) -> tuple[T, ...]:
    """Without repeats, the new ones last."""
    newest = tuple(dict.fromkeys(new))
    return (*_without(old, newest), *newest)


def _without(items: Iterable[T], unwanted: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(item for item in items if item not in unwanted)


def _check_length(days: int) -> None:
    if not 1 <= days <= MAX_DAYS:
        raise InputError(
            f"A trip of {days} days cannot be planned: it must last from 1 to {MAX_DAYS} days.",
            "Give a length in that range. Plan a longer journey as several threads.",
        )


def _check_party(people: int) -> None:
    if not 1 <= people <= MAX_PEOPLE:
        raise InputError(
            f"A party of {people} cannot be planned for: it must be from 1 to {MAX_PEOPLE} people.",
            "Give a number in that range, or use `planner event` for a crowd.",
        )

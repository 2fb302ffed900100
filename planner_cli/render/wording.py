"""Times, lengths and prices as every format words them."""

import datetime as dt

from planner_cli.domain.days import date_label
from planner_cli.domain.money import Cost
from planner_cli.domain.plan import Leg
from planner_cli.domain.text import duration_text

_MODES = {
    "walk": "walk",
    "transit": "by public transport",
    "taxi": "by taxi",
    "drive": "drive",
    "flight": "flight",
}


def clock(moment: dt.datetime, day: dt.date | None = None) -> str:
    """The local time, marked `+1` once it is past the midnight that ends `day`."""
    later = (moment.date() - day).days if day else 0
    return f"{moment:%H:%M}{later:+}" if later else f"{moment:%H:%M}"


def distance(km: float) -> str:
    if km < 0.995:
        return f"{max(round(km * 100), 1) * 10} m"
    return f"{round(km, 1):g} km" if km < 10 else f"{km:,.0f} km"


def journey(leg: Leg) -> str:
    text = f"{duration_text(leg.minutes)} {_MODES[leg.mode]}"
    return f"{text}, {distance(leg.km)}" if leg.km else text


def price(cost: Cost) -> str:
    return f"about {cost}" if cost.estimated else str(cost)


def long_day(day: dt.date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def date_range(first: dt.date, last: dt.date) -> str:
    if first == last:
        return f"{first:%A} {date_label(first)}"
    if first.year != last.year:
        return f"{date_label(first)} – {date_label(last)}"
    if first.month != last.month:
        return f"{first.day} {first:%B} – {date_label(last)}"
    return f"{first.day}–{date_label(last)}"

"""Reading a message about a trip."""

from datetime import datetime

from planner_cli.domain.brief import Brief, Wish
from planner_cli.domain.edits import Destination, TripEdit, TripReading
from planner_cli.domain.geo import Gazetteer
from planner_cli.domain.plan import Plan
from planner_cli.language.reader.dates import read_dates
from planner_cli.language.reader.day_names import Calendar
from planner_cli.language.reader.leftovers import unread_runs
from planner_cli.language.reader.lengths import read_length
from planner_cli.language.reader.message import Message
from planner_cli.language.reader.money import read_sum
from planner_cli.language.reader.places import read_place
from planner_cli.language.reader.vocabulary import activity_words


def read_trip(
    message: str,
    *,
    gazetteer: Gazetteer,
    now: datetime,
    brief: Brief | None = None,
    plan: Plan | None = None,
) -> TripReading:
    words = Message(message)
    place = read_place(words, gazetteer)
    city = place.city if place else None
    money = read_sum(words, city.country if city else None)
    length = read_length(words)
    dates = read_dates(words, Calendar(city.today(now) if city else now.date()))
    wishes = []
    for span, activity in activity_words().find_all(words):
        span.claim()
        wishes.append(Wish(text=span.text, activity=activity))
    edit = TripEdit(
        destinations=(Destination(place=place.text),) if place else (),
        days=length.days if length else None,
        dates=dates.spans if dates else (),
        budget=money.budget if money else None,
        wishes=tuple(wishes),
    )
    return TripReading(edit=edit, unread=unread_runs(words))
